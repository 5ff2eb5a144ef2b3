import { element } from "../dom.js";
import { t } from "../i18n.js";

const SHOWN_MS = 6000;

const region = element("div", { class: "toast", role: "status" });
document.body.append(region);
let timer = 0;

/**
 * Say what just happened. An offer to undo stays until it is dismissed.
 * @param {string} message
 * @param {{name: string, label: string, act: () => unknown}} [offer]
 */
export function toast(message, offer) {
  const close = () => region.replaceChildren();
  region.replaceChildren(element("span", {}, message));
  clearTimeout(timer);
  if (offer) {
    const onclick = () => {
      close();
      offer.act();
    };
    region.append(element("button", { type: "button", "data-action": offer.name, onclick }, offer.label));
  }
  if (offer?.name === "undo") {
    region.append(element("button", { type: "button", "aria-label": t("Close"), onclick: close }, "×"));
  } else {
    timer = setTimeout(close, SHOWN_MS);
  }
}
