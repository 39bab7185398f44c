// Opens the "Statements" or "My unit" dialog, and sends its requests to panels/requests.py.

import { html } from "../dom.js";
import { fetchPacked } from "../fetch-gzipped.js";
import { say } from "../words.js";

// An error to show to the user. Its message is in the page's language.
export class Fault extends Error {}

let styled;

function loadStyle() {
  const sheet = html("link", { rel: "stylesheet", href: new URL("panel.css", import.meta.url) });
  document.head.append(sheet);
  return new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
}

export async function openSession(link) {
  const name = crypto.getRandomValues(new Uint32Array(2)).join();

  async function ask(method, ...values) {
    const answer = JSON.parse(await link.askPanel(JSON.stringify([name, method, values])));
    if (answer.fault) throw new Fault(answer.fault);
    return answer;
  }

  styled ??= loadStyle();
  const { lang } = document.documentElement;
  const tables = await fetchPacked(new URL(`words-${lang}.bin`, import.meta.url));
  const [{ scripts }] = await Promise.all([ask("open", lang, tables), styled]);
  const word = (id, ...gaps) => tables.panels[id].replace(/\{(\d)\}/g, (_, at) => gaps[at]);
  return { link, ask, word, scripts };
}

export function inWords(error) {
  if (!(error instanceof Fault)) console.error(error);
  return error instanceof Fault ? error.message : say("panel_failed");
}

export function button(text, onclick, attributes = {}) {
  return Object.assign(html("button", { type: "button", ...attributes }, text), { onclick });
}

// The dialog is built anew each time, so that it is always in the page's current language.
export function showPanel(session, title, ...content) {
  const close = button(session.word("close"), () => panel.close(), { class: "close" });
  const head = html("div", { class: "head" }, html("h2", {}, title), close);
  const panel = html("dialog", { class: "panel", "aria-label": title }, head, ...content);
  panel.addEventListener("close", () => panel.remove());
  document.body.append(panel);
  panel.showModal();
  return panel;
}
