// The keys, pressed and held by pointer, keyboard or assistive click. None is ever left down.

import { byId, html } from "./dom.js";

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

// Whether a keystroke is meant for the browser, the edition list or the question instead.
export const isForOthers = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("select, dialog");

function keyFor(event) {
  if (event.key === " " || event.key === "Enter") {
    if (event.target === document.body) return event.key === "Enter" ? "BANK" : undefined;
    return event.target.dataset.key;
  }
  if (DIGITS.includes(event.key)) {
    return document.body.dataset.keys === "keypad" ? event.key : undefined;
  }
  // Shift and a letter is a card; a capital from Caps Lock is still a key.
  return SHORTCUTS[event.key] ?? (event.shiftKey ? undefined : SHORTCUTS[event.key.toLowerCase()]);
}

export function setUpKeys(send) {
  const pad = byId("keys");
  for (const digit of DIGITS) {
    pad.append(html("button", { type: "button", class: "digit", "data-key": digit }, digit));
  }
  const buttonOf = (key) => pad.querySelector(`[data-key="${key}"]`);
  const held = new Map(); // by the pointer or keyboard key that holds it

  function press(finger, key, event) {
    if (held.has(finger)) return;
    held.set(finger, { key, since: event.timeStamp });
    buttonOf(key).classList.add("down");
    send({ type: "down", key });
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
      if (event.button === 0) press(event.pointerId, key, event);
    });
    // A screen reader or a script clicks with no pointer at all.
    button.addEventListener("click", (event) => {
      if (event.detail > 0 || event.pointerType) return;
      press("click", key, event);
      release("click", event);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  // A click on the table's things takes no focus, so that Enter goes on meaning BANK.
  document.querySelector("main").addEventListener("mousedown", (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    document.activeElement.blur();
  });

  addEventListener("keydown", (event) => {
    const key = !isForOthers(event) && keyFor(event);
    if (!key) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, key, event);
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
