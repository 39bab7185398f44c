// Makes the browser download a file that the page has built, and reads a saved-game file back.

import { html } from "./dom.js";

const LIMIT_BYTES = 1024 * 1024; // The largest saved-game file that the page will read.
const KEPT_MS = 60000; // How long the browser has to start the download.

// Returns the date as YYYY-MM-DD, which is how the Swedish locale ("sv") writes it.
export const dayOf = (time = Date.now()) => new Date(time).toLocaleDateString("sv");

// A file that is too large reads as empty, which Python then refuses as not a saved game.
export const savedGameText = async (file) => (file.size > LIMIT_BYTES ? "" : file.text());

export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
