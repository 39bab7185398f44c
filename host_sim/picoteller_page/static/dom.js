// Builds DOM elements. Text goes in only as text nodes, so a user's text is never parsed as HTML.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const art = (name) =>
  svg("svg", { class: name }, svg("use", { href: `#art-${name}` }));

export const button = (text, onclick, attributes = {}) =>
  Object.assign(html("button", { type: "button", ...attributes }, text), { onclick });

export function loadStyle(href) {
  const link = html("link", { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

// Leaves the node alone if it has that text already, so that a screen reader does not repeat it.
export function updateText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Sets the text, and lets the CSS pick a font size that fits. `runs` lists the pieces that must
// each stay on one line, such as a name's words. --letters is set to the longest one's length.
export function setFittedText(node, text, runs = [text]) {
  node.textContent = text;
  node.style.setProperty("--letters", Math.max(1, ...runs.map((run) => run.length)));
}

// Gives the node one child per item. Children are reused, so no button is replaced during a tap.
export function keepChildren(node, items, make, fill) {
  while (node.children.length > items.length) node.lastChild.remove();
  items.forEach((item, at) => fill(node.children[at] ?? node.appendChild(make(at)), item));
}
