// The dialog for editing editions (game variants). It shows a list of them, or the form for one.

import { html, loadStyle } from "../dom.js";
import { showChooser } from "./start-screen.js";
import { keptDrafts } from "./drafts.js";
import { showDraft } from "./edit-screen.js";
import { button } from "./buttons.js";
import { Refusal } from "./requests.js";
import { loadWords, word } from "./words.js";

let styled;

// `link` carries requests to the Python code. `play(name, title)` starts a game in that edition.
export async function openEditor(link, play) {
  const styleUrl = new URL("editor.css", import.meta.url);
  [styled] = await Promise.all([styled ?? loadStyle(styleUrl), loadWords()]);
  const heading = html("h2", { id: "editor-heading", tabindex: -1 });
  const back = button("‹", () => frame.run(() => frame.choose()), { "aria-label": word("back") });
  const close = button("×", () => dialog.close(), { "aria-label": word("close") });
  const body = html("div", { class: "sheet" });
  const message = html("div", { class: "message", "aria-live": "polite" });
  const actions = html("div", { class: "actions" });
  const dialog = html(
    "dialog",
    { class: "editor", "aria-labelledby": heading.id },
    html("div", { class: "bar" }, back, heading, close),
    body,
    html("div", { class: "foot" }, message, actions),
  );
  let busy = false;

  const frame = {
    link,
    body,
    heading,
    begin(title, buttons, canGoBack) {
      heading.textContent = title;
      back.hidden = !canGoBack;
      actions.replaceChildren(...buttons);
      message.replaceChildren();
      body.replaceChildren();
      heading.focus();
    },
    tell: (text, ...buttons) => message.replaceChildren(...(text ? [html("p", {}, text), ...buttons] : [])),
    async run(job) {
      if (busy) return;
      busy = true;
      await job().catch(frame.fail);
      busy = false;
    },
    fail(error) {
      frame.tell(error instanceof Refusal ? error.message : word("failed"));
      if (!(error instanceof Refusal)) reportError(error);
    },
    choose: () => showChooser(frame),
    edit: (draft) => showDraft(frame, draft),
    play(name, title) {
      dialog.close();
      if (name) play(name, title);
    },
  };

  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  frame.begin(word("heading"), [], false);
  frame.tell(word("loading"));
  // Reopen the draft that was open, in case the editor was closed by mistake.
  const [latest] = keptDrafts();
  await frame.run(() => (latest?.isOpen ? frame.edit(latest) : frame.choose()));
}
