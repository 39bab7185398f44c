// DOM helpers for the page's touch layout: buttons that ignore double taps, and in-place updates.

import { art, html } from "../dom.js";
import { shieldSpotOf } from "../double-tap-shield.js";
import { breakable } from "../hyphenate.js";

// A tap may put a different button under the finger, so a quick second tap there is ignored.
const DOUBLE_TAP = { ms: 500, radius: 22 };

export function icon(name) {
  const symbol = art(name);
  symbol.removeAttribute("class");
  symbol.ariaHidden = true;
  return symbol;
}

export function tile(attributes, onTap, ...children) {
  if (!onTap) return html("div", attributes, ...children);
  const button = html("button", { type: "button", ...attributes }, ...children);
  let lastMs = -Infinity;
  button.onclick = (click) => {
    // `shieldSpotOf` blocks a second tap by covering the spot that was tapped. A keyboard or
    // screen-reader click (`detail` is 0) has no position, so a quick repeat is ignored here.
    if (!click.detail && click.timeStamp - lastMs < DOUBLE_TAP.ms) return;
    lastMs = click.timeStamp;
    shieldSpotOf(click, DOUBLE_TAP);
    onTap(click);
  };
  return button;
}

export const words = (kind, text) => html("span", { class: kind }, ...breakable(text));

// Rebuilds the children only if the language or `about`, the data that they show, has changed.
export function refill(node, about, make) {
  const key = JSON.stringify([document.documentElement.lang, about]);
  if (node.madeFrom === key) return false;
  node.madeFrom = key;
  node.replaceChildren(...make());
  return true;
}
