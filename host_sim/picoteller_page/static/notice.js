// The page's alert line. `showTrouble` sets a lasting message, and `showNotice` a temporary one.

import { byId, updateText } from "./dom.js";

const NOTICE_MS = 12000;
let lasting = "";
let timer;

export function showNotice(text) {
  clearTimeout(timer);
  updateText(byId("notice"), text || lasting);
  if (text) timer = setTimeout(showNotice, NOTICE_MS, "");
}

export function showTrouble(text) {
  if (text === lasting) return;
  lasting = text;
  showNotice("");
}
