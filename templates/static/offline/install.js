// Starts the service worker, and has it stock up.

import { siteUrl } from "../dom.js";

/** @returns {Promise<import("./stock.js").Report | null>} null where that cannot be done here or now */
export async function prepareOffline() {
  const page = document.documentElement;
  page.dataset.offline = "busy";
  try {
    const worker = await activeWorker();
    const { orderStock } = await import("./order.js");
    const report = await orderStock(worker);
    page.dataset.offline = "ready";
    return report;
  } catch {
    page.dataset.offline = "unavailable";
    return null;
  }
}

/** Not `serviceWorker.ready`: that may be the worker of a site above this one, and never fails. */
async function activeWorker() {
  const options = /** @type {const} */ ({ type: "module", updateViaCache: "none" });
  const registration = await navigator.serviceWorker.register(siteUrl("sw.js"), options);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (!registration.active) throw new Error("The service worker could not be installed");
  return registration.active;
}
