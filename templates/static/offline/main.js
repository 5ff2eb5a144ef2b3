// On every page: make the site installable, and keep it readable offline.

import { element, find, siteUrl } from "../dom.js";
import { prepareOffline } from "./install.js";

// The page's own requests go first, and a search makes its own late.
const DELAY_MS = location.href.startsWith(siteUrl("search/")) ? 4000 : 500;

if (!find('link[rel="manifest"]')) {
  document.head.append(
    element("link", { rel: "manifest", href: siteUrl("manifest.webmanifest") }),
    element("link", { rel: "apple-touch-icon", href: siteUrl("static/offline/icon-180.png") }),
  );
}

// The sync page does this itself, to show the result.
if (!find("#offline-status")) {
  addEventListener("load", () => setTimeout(prepareOffline, DELAY_MS));
}
addEventListener("online", prepareOffline);
// An installed app may stay open for days, and never load a page.
document.addEventListener("visibilitychange", () => document.hidden || prepareOffline());
