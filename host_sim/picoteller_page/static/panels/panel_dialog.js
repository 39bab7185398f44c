// Opens the "Statements" or "My unit" dialog, and sends its requests to panels/requests.py.

import { button, html, loadStyle } from "../dom.js";
import { fetchPacked } from "../fetch-gzipped.js";
import { fillGaps, say } from "../words.js";

// An error to show to the user. Its message is in the page's language.
export class Fault extends Error {}

let styled;

export async function openSession(link) {
  const name = crypto.getRandomValues(new Uint32Array(2)).join();

  async function ask(method, ...values) {
    const answer = JSON.parse(await link.askPanel(JSON.stringify([name, method, values])));
    if (answer.fault) throw new Fault(answer.fault);
    return answer;
  }

  styled ??= loadStyle(new URL("panel.css", import.meta.url)).catch(() => {});
  const { lang } = document.documentElement;
  const tables = await fetchPacked(new URL(`words-${lang}.bin`, import.meta.url));
  const [{ scripts }] = await Promise.all([ask("open", lang, tables), styled]);
  const word = (id, ...gaps) => fillGaps(tables.panels[id], gaps);
  return { link, ask, word, scripts };
}

export function inWords(error) {
  if (!(error instanceof Fault)) console.error(error);
  return error instanceof Fault ? error.message : say("panel_failed");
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
