// Buttons and a confirmation dialog for the editor.

import { button as plainButton, html } from "../dom.js";
import { word } from "./words.js";

// Ignores the second tap of a double tap, as the first may have put this button under the finger.
export const button = (text, act, attributes) =>
  plainButton(text, (click) => click.detail < 2 && act(), attributes);

export function isConfirmed(question, yes) {
  const answer = (value) => () => dialog.close(value);
  const dialog = html(
    "dialog",
    { "aria-label": question },
    html("p", {}, question),
    button(word("cancel"), answer("no"), { autofocus: "" }),
    button(yes, answer("yes"), { value: "yes" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
