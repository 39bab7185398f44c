// Draws the hardware test's current prompt and its findings so far, in the "My unit" panel.

import { html, updateText } from "../dom.js";

const finding = ({ part, verdict, kind, text, wires }) =>
  html("li", { class: kind },
    html("b", {}, part), html("strong", {}, verdict), html("span", {}, text),
    ...wires.map((wire) => html("span", {}, wire)));

// Only what has changed is redrawn, so that a screen reader says each thing once.
export function testReport() {
  const asked = html("p", { class: "asked" });
  const list = html("ul", { class: "findings" });
  const node = html("div", { "aria-live": "polite" }, asked, list);

  function show({ language, findings, prompt }) {
    node.lang = language;
    list.append(...findings.slice(list.children.length).map(finding));
    updateText(asked, prompt.join("\n").trim());
  }

  return { node, show };
}
