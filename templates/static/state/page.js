// The sync page.

import { element, find, siteUrl } from "../dom.js";
import { t } from "../i18n.js";
import { GITHUB_API, guessRepository, readConnection } from "./connection-form.js";
import { allEvents, copies, journalReady } from "./journal.js";
import { SyncError } from "./remote.js";
import { currentStatus, explain, watchStatus } from "./status.js";
import { servedWorkspace } from "./storage.js";
import { connect, connection, disconnect, progress, remote, sync } from "./sync.js";
import { downloadEvents, loadEvents, MAX_FILE_MEGABYTES } from "./transfer.js";

const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (find(`#sync-${name}`));
const button = (/** @type {string} */ name) => /** @type {HTMLButtonElement} */ (part(name));
const form = /** @type {HTMLFormElement} */ (part("form"));
const fileInput = /** @type {HTMLInputElement} */ (part("file"));

function show() {
  const status = currentStatus();
  const github = connection();
  part("summary").dataset.state = status.state;
  part("label").textContent = status.label;
  part("explanation").textContent = status.explanation;
  part("now").hidden = remote() === null;
  part("served").hidden = !servedWorkspace;
  part("github").hidden = Boolean(servedWorkspace);
  part("connected").hidden = !github;
  part("repository").textContent = t("Connected to {repository}.", { repository: github?.repository ?? "" });
  const needsNewDetails = ["expired", "forbidden", "missing"].includes(progress().problem?.kind ?? "");
  part("setup").hidden = github !== null && !needsNewDetails;
  button("download").disabled = allEvents().length === 0;
  part("damage").replaceChildren(...damageNotices());
}

function damageNotices() {
  const damagedLogs = [...copies()].filter(([, log]) => log.damaged.length > 0);
  return damagedLogs.map(([name, log]) => {
    const text = `archive/reading/${name}: ${skippedLines(log.damaged)}`;
    return element("p", { class: "notice" }, text);
  });
}

/** @param {number[]} numbers */
function skippedLines(numbers) {
  const lines = numbers.slice(0, 10).join(", ") + (numbers.length > 10 ? "…" : "");
  return t("Damaged lines were skipped: {lines}.", { lines });
}

function fillForm() {
  const github = connection();
  const values = {
    repository: github?.repository ?? guessRepository(new URL(siteUrl())),
    branch: github?.branch ?? "",
    api: github?.api ?? GITHUB_API,
  };
  for (const [name, value] of Object.entries(values)) form[name].value ||= value;
}

/** @param {HTMLButtonElement} control @param {() => Promise<void>} work */
async function whileBusy(control, work) {
  control.disabled = true;
  await work();
  control.disabled = false;
}

async function submitConnection() {
  part("form-error").textContent = "";
  try {
    await connect(readConnection(form));
    form.token.value = "";
    scrollTo(0, 0); // to the status, as the form has now closed
  } catch (error) {
    part("form-error").textContent = reasonFor(/** @type {Error} */ (error));
  }
}

/** @param {Error} error */
function reasonFor(error) {
  if (!(error instanceof SyncError)) return error.message;
  if (["expired", "forbidden", "missing"].includes(error.kind)) {
    return explain({ kind: error.kind, detail: error.message, retryAt: error.retryAt });
  }
  return `${t("Could not connect. Check the network and the API address, then try again.")} ${error.message}`;
}

/** @param {File} file */
async function outcomeOfLoading(file) {
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) {
    return t("That file is over {size} MB.", { size: MAX_FILE_MEGABYTES });
  }
  const { found, added, damaged } = await loadEvents(file);
  if (found === 0)
    return t("That file holds no reading events. Choose one that was downloaded from this page.");
  const loaded = t("Changes in the file: {found}. New here: {added}.", { found, added });
  return damaged.length > 0 ? `${loaded} ${skippedLines(damaged)}` : loaded;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(button("connect"), submitConnection);
});
part("now").addEventListener("click", () => whileBusy(button("now"), () => sync({ asked: true })));
part("disconnect").addEventListener("click", disconnect);
part("download").addEventListener("click", downloadEvents);
part("load").addEventListener("click", () => fileInput.click());
fileInput.addEventListener("change", async () => {
  const file = fileInput.files?.[0];
  await journalReady;
  if (file) part("loaded").textContent = await outcomeOfLoading(file);
  fileInput.value = "";
});

fillForm();
button("connect").disabled = false;
journalReady.then(() => watchStatus(show));
