// Builds what the middle of the table view shows (its "stage"): a number pad, a list or a message.

import { LETTERS, pictureArt, pictureColour, playerColour } from "../player-colours-and-pictures.js";
import { html } from "../dom.js";
import { nameForm } from "../name-fields.js";
import { say } from "../words.js";
import { icon, refill, tile, words } from "./dom-helpers.js";

const LOOKS_WITH_ICONS = ["go", "back", "amount", "money-in", "money-out", "all-in", "all-out"];
const HISTORY_LINES = 200;

// Returns the element for a `Button` of core/protocol.py.
export function offered({ id, label, detail, look }, act) {
  const picture = Number(look.split("picture-")[1]);
  const symbol = picture ? pictureArt(picture) : look === "yes" ? "done" : LOOKS_WITH_ICONS.includes(look) && look;
  const text = html("span", { class: "text" }, words("label", label), " ", words("detail", detail));
  const attributes = picture ? { class: "choice picture", "--colour": pictureColour(picture) } : { class: `choice ${look}` };
  const node = tile(attributes, act && (() => act(id)), ...(symbol ? [icon(symbol)] : []), text);
  node.disabled = !id;
  return node;
}

const coins = (count) =>
  html("span", { class: "coins", "aria-hidden": "true" }, ...Array.from({ length: count }, () => html("i")));

export function numberPad(send) {
  const figure = html("div", { class: "figure", "aria-live": "polite" });
  const question = html("p", { class: "question", "aria-live": "polite" });
  const keys = html("div", { class: "pad-keys" });
  // Returns one key of the pad. Unlike a `tile`, it accepts double taps, as needed to type 100.
  function key(name, attributes, ...children) {
    const button = html("button", { type: "button", ...attributes }, ...children);
    button.onclick = () => send({ type: "pad", key: name });
    return button;
  }
  function show(panel) {
    const counts = panel.coins !== null;
    question.hidden = panel.question === null;
    refill(question, panel.question, () => [panel.question ?? ""]);
    refill(figure, [panel.figure, panel.coins], () => [html("b", {}, panel.figure), coins(panel.coins ?? 0)]);
    refill(keys, [counts, panel.adds], () => [
      ...[..."1234567890"].map((digit) => key(digit, { class: `digit-${digit}` }, digit, ...(counts ? [coins(+digit)] : []))),
      key("BACK", { class: "rub-out", "aria-label": say("rub_out") }, icon("rub-out")),
      ...(panel.adds ? [key("PLUS", { class: "plus" }, "+")] : []),
    ]);
  }
  return { element: html("div", { class: "pad" }, question, figure, keys), show };
}

const rowsOf = (rows, act) => html("div", { class: "rows" }, ...rows.map((row) => offered(row, row.id && act)));

function message(panel, { players }) {
  const player = players.find(({ number }) => number === panel.player);
  const parts = [];
  if (panel.title) parts.push(html("h2", {}, panel.title));
  if (panel.icon) parts.push(html("div", { class: "sign", "data-sign": panel.icon }, icon(panel.icon)));
  if (player) {
    const face = html("p", { class: "who", "--colour": playerColour(player) }, icon(pictureArt(player.picture)), player.said.name);
    parts.push(face);
  }
  if (panel.figure) parts.push(html("p", { class: "figure" }, html("b", {}, panel.figure)));
  parts.push(html("p", { class: "said" }, panel.text));
  return html("div", { class: "message" }, ...parts, rowsOf(panel.rows));
}

// Describes a button for each bank card that no player holds, for the "Replace card" screen.
function spareCards({ cards, players }) {
  const spare = LETTERS.filter((card) => !players.some((player) => player.card === card));
  return spare.map((card) => ({ id: `card:${card}`, label: say("card", card), detail: "", look: `picture-${cards[card].picture}` }));
}

function historyList({ history }) {
  const line = ({ text, undone }) => html("li", {}, undone ? html("s", {}, text) : text);
  const lines = history.slice(-HISTORY_LINES).reverse().map(line);
  return html("ol", { class: "lines", tabindex: 0, "aria-label": say("history_label") }, ...lines);
}

// Shows a list, a message or a form for typing a name. table.js handles the other stages.
export function showStage(node, panel, game, send) {
  const act = (name) => send({ type: "act", name });
  const { stage, title, text, rows } = panel;
  const [about, make] = {
    list: [rows, () => rowsOf(rows, act)],
    column: [rows, () => rowsOf(rows, act)],
    pictures: [rows, () => rowsOf(rows, act)],
    cards: [game.cards, () => rowsOf(spareCards(game), act)],
    history: [game.history.length, () => historyList(game)],
    name: [title, () => nameForm(title, text, send)],
    message: [[title, text, rows, panel.icon, panel.player, panel.figure], () => message(panel, game)],
  }[stage];
  if (refill(node, [stage, about], () => [make()])) node.querySelector("input")?.select();
}
