// Turns pointer, keyboard and screen-reader input into presses of the simulated unit's keys.

import { byId, html } from "./dom.js";
import { watchFinger } from "./press-or-swipe.js";
import { isTableView } from "./view-switch.js";

const DIGITS = "1234567890";
const SHORTCUTS = {
  g: "GO",
  "+": "PLUS",
  "=": "PLUS",
  "-": "MINUS",
  b: "BANK",
  p: "PLAYER",
  Escape: "BACK",
  Backspace: "BACK",
};

// Whether the keystroke is meant for the browser, a form, a dialog or the table view, which is
// the page's layout for touch screens.
export const isForOthers = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || isTableView() ||
  event.target.closest?.("option, form") || document.querySelector("dialog[open]");

function keyFor(event) {
  const ownKey = event.target.dataset?.key;
  if (event.key === " ") return ownKey;
  // Enter presses the unit's BANK key, unless the user has tabbed to a button or a link.
  if (event.key === "Enter") return event.target.closest?.("button, a") ? ownKey : "BANK";
  if (DIGITS.includes(event.key)) {
    return document.body.dataset.keys === "keypad" ? event.key : undefined;
  }
  // cards.js uses Shift plus a letter to tap a card. A capital from Caps Lock still presses a key.
  return SHORTCUTS[event.key] ?? (event.shiftKey ? undefined : SHORTCUTS[event.key.toLowerCase()]);
}

export function setUpKeys(send) {
  const pad = byId("keys");
  for (const digit of DIGITS) {
    pad.append(html("button", { type: "button", class: "digit", "data-key": digit }, digit));
  }
  const buttonOf = (key) => pad.querySelector(`[data-key="${key}"]`);
  // Maps each "finger" (a pointer's id or a keyboard key's code) to the unit's key that it holds.
  const held = new Map();

  // `held_ms` is the time already spent waiting to see if the touch is a swipe.
  function press(finger, key, since, held_ms = 0) {
    if (held.has(finger)) return;
    held.set(finger, { key, since });
    buttonOf(key).classList.add("down");
    send({ type: "down", key, held_ms });
  }

  function release(finger, event) {
    if (!held.has(finger)) return;
    const { key, since } = held.get(finger);
    held.delete(finger);
    buttonOf(key).classList.remove("down");
    send({ type: "up", key, held_ms: Math.max(0, Math.round(event.timeStamp - since)) });
  }

  const releaseAll = (event) => [...held.keys()].forEach((finger) => release(finger, event));

  for (const button of pad.children) {
    const { key } = button.dataset;
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      const begin = (heldMs) => press(event.pointerId, key, event.timeStamp, heldMs);
      if (event.pointerType === "mouse") begin(0);
      else watchFinger(button, event, begin);
    });
    // Handles clicks from a screen reader or a script, which come with no pointer events.
    button.addEventListener("click", (event) => {
      if (event.detail > 0 || event.pointerType) return;
      press("click", key, event.timeStamp);
      release("click", event);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  // While a key is held, a moving finger must not scroll.
  const keepStill = (event) => held.size && event.cancelable && event.preventDefault();
  pad.addEventListener("touchmove", keepStill, { passive: false });

  // Stop a click from focusing a button, or Enter would press that button instead of the BANK key.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest?.("button, a") || event.target.closest("dialog, form") || isTableView()) return;
    event.preventDefault();
    document.activeElement.blur();
  });

  addEventListener("keydown", (event) => {
    if (isForOthers(event)) return;
    const key = keyFor(event);
    // If the edition drop-down has the focus, stop a typed letter from selecting an edition.
    const typesInList = event.target.matches?.("select") && /^\S$/u.test(event.key);
    if (key || typesInList) event.preventDefault();
    if (key && !event.repeat) press(event.code, key, event.timeStamp);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code, event);
  });
  addEventListener("pointerup", (event) => release(event.pointerId, event));
  addEventListener("pointercancel", (event) => release(event.pointerId, event));
  addEventListener("blur", releaseAll);
  addEventListener("pagehide", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}
