// Draws the game's history, newest first. A move that was undone stays listed, struck through.

import { byId, html, updateText } from "./dom.js";

// A long game has thousands of lines, so the existing elements are updated instead of rebuilt.
export function showHistory(history) {
  const list = byId("history");
  const lines = [...list.children].reverse();
  for (const line of lines.splice(history.length)) line.remove();
  history.forEach(({ text, undone }, index) => {
    const line = lines[index] ?? html("li", { value: index + 1 }, html("span"));
    if (!line.isConnected) list.prepend(line);
    updateText(line.firstChild, text);
    line.classList.toggle("undone", undone);
  });
}
