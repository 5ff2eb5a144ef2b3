// The menu's controls for text size and colours. boot.js applies them on the next page.

import { element, find } from "../dom.js";
import { t } from "../i18n.js";
import { showKeys } from "./keys.js";

const SIZES = [0.85, 0.92, 1, 1.1, 1.2, 1.35, 1.5];
const page = document.documentElement;

export function setUpMenu() {
  colourTheBrowser();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", colourTheBrowser);
  const menu = find(".menu");
  if (!menu) {
    return;
  }
  const close = () => menu.removeAttribute("open");
  const keys = element(
    "button",
    { type: "button", class: "menu-keys", onclick: showKeys },
    t("Keyboard shortcuts"),
  );
  find("nav", menu)?.append(keys, sizeControl(), themeControl());
  keys.addEventListener("click", close);
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) {
      close();
    }
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") {
      close();
      find("summary", menu)?.focus();
    }
  });
}

function sizeControl() {
  /** @type {(label: string, sign: string, step: number) => HTMLElement} */
  const button = (label, sign, step) =>
    element("button", { type: "button", "aria-label": label, onclick: () => resize(step) }, sign);
  const buttons = [button(t("Smaller text"), "A−", -1), button(t("Larger text"), "A+", 1)];
  return element("div", { class: "setting" }, element("span", {}, t("Text size")), buttons);
}

/** @param {number} step */
function resize(step) {
  const size = Number(page.style.getPropertyValue("--text-scale") || 1);
  page.style.setProperty("--text-scale", String(SIZES[SIZES.indexOf(size) + step] ?? size));
  remember();
}

function themeControl() {
  const names = { "": t("Automatic"), light: t("Light"), dark: t("Dark") };
  const options = Object.entries(names).map(([value, name]) => element("option", { value }, name));
  const select = element("select", { name: "theme" }, options);
  select.value = page.dataset.theme ?? "";
  select.addEventListener("change", () => {
    page.dataset.theme = select.value;
    colourTheBrowser();
    remember();
  });
  return element("label", { class: "setting" }, element("span", {}, t("Colours")), select);
}

/** An installed site's title bar would otherwise stay light over a dark page. */
function colourTheBrowser() {
  const content = getComputedStyle(document.body).backgroundColor;
  find("meta[name=theme-color]")?.remove();
  document.head.append(element("meta", { name: "theme-color", content }));
}

function remember() {
  const appearance = { theme: page.dataset.theme, size: page.style.getPropertyValue("--text-scale") };
  try {
    localStorage.setItem("feedkeep:appearance", JSON.stringify(appearance));
  } catch {
    // Storage is blocked: the choice holds for this page.
  }
}
