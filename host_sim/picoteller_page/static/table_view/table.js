// The table view, the page's touch layout. It has no game rules: it sends taps to the Python code,
// and draws the `panel` that comes back, which describes the banking unit's current screen.

import { playerColour } from "../player-colours-and-pictures.js";
import { byId, html } from "../dom.js";
import { openPlayers } from "../players-form.js";
import { isTableView } from "../view-switch.js";
import { say } from "../words.js";
import { deedTiles, playerTiles } from "./player-and-deed-tiles.js";
import { icon, refill, tile, words } from "./dom-helpers.js";
import { setUpForm } from "./new-game-form.js";
import { numberPad, offered, showStage } from "./number-pad-lists-and-messages.js";

function statusOf(panel, game) {
  const latest = game.history.at(-1)?.text ?? "";
  if (panel.notice) return { sign: panel.notice.look, text: panel.notice.label || latest };
  if (panel.stage === "name") return { title: panel.title, text: "" };
  // A message is shown in the middle of the view, and is repeated here only for a screen reader.
  if (panel.stage === "message") return { text: "", unseen: `${panel.title} ${panel.text}` };
  const sign = ["bankrupt", "question"].includes(panel.icon) ? panel.icon : "";
  const asks = panel.pays ? say("tap_payee") : panel.title ? "" : latest;
  return { sign, title: panel.title, text: panel.text || asks };
}

function toolBar(act, state) {
  const button = (symbol, word, onTap, attributes = {}) =>
    tile(attributes, onTap, icon(symbol), html("span", { "data-word": word }, say(word)));
  const undo = button("back", "guide_undo", () => act("undo"));
  const more = button("more", "more", (click) => {
    document.body.classList.add("more");
    if (!click.detail) byId("less").focus();
  });
  byId("less").onclick = (click) => {
    document.body.classList.remove("more");
    if (!click.detail) more.focus();
  };
  const element = html(
    "nav",
    { class: "bar" },
    undo,
    button("menu", "guide_menu", () => act("menu")),
    button("question", "help", () => byId("help").showModal()),
    button("unit", "view_unit", () => {}, { "data-to-view": "unit" }),
    more,
  );
  return { element, show: () => (undo.disabled = !state.table?.can_undo) };
}

export function setUpTable(state, send) {
  const root = byId("table");
  const act = (name) => send({ type: "act", name });
  const players = playerTiles(act);
  const stages = { deeds: deedTiles(act), pad: numberPad(send), setup: setUpForm(send) };
  const bar = toolBar(act, state);
  const status = html("div", { class: "status", role: "status", tabindex: -1 });
  const notes = html("div", { class: "notes" });
  const dock = html("div", { class: "dock" });
  const stage = html("div", { class: "stage" });
  const other = html("div", { class: "other" });
  const tip = html("p", { class: "tip" });
  const head = html("div", { class: "head" }, status, notes);
  let byKeyboard = false;

  function showWaiting() {
    const on = tile({ class: "choice yes" }, () => send({ type: "power", on: true }), say("power"));
    const isOff = state.power === false;
    root.dataset.stage = "waiting";
    refill(other, ["waiting", isOff], () => [isOff ? on : html("p", { class: "said" }, say("starting"))]);
    stage.replaceChildren(other);
  }

  function showStatus(panel, game) {
    const { sign, title, text, unseen } = statusOf(panel, game);
    status.className = `status ${panel.notice ? "notice" : unseen ? "quiet" : ""}`;
    status.dataset.sign = sign ?? "";
    refill(status, [sign, title, text, unseen], () => [
      ...(sign ? [icon(sign)] : []),
      html("p", {}, ...(title ? [html("b", {}, title), " "] : []), text.replaceAll("\n", " · "), html("span", { class: "unseen" }, unseen ?? "")),
    ]);
    refill(notes, [panel.time, panel.time_is_up, game.pot], () => [
      ...(panel.time ? [tile({ class: "time" }, panel.time_is_up && (() => act("end")), panel.time)] : []),
      ...(game.pot ? [html("div", {}, say("pot", game.pot))] : []),
    ]);
  }

  function showDock(panel) {
    const isAtRest = ["deeds", "pad"].includes(panel.stage) && panel.question === null && !panel.deeds;
    const asksWho = isAtRest && !panel.current && panel.buttons.length < 2;
    const inMenu = panel.is_menu && tile({ class: "choice" }, () => openPlayers(state.game, send), html("span", { class: "text" }, words("label", say("players"))));
    return refill(dock, [panel.buttons, asksWho], () => [
      ...(asksWho ? [html("p", { class: "prompt" }, icon("player"), say("tap_player"))] : []),
      ...(inMenu ? [inMenu] : []),
      ...panel.buttons.map((button) => offered(button, act)),
    ]);
  }

  function show() {
    // Empty this view while it is hidden, or the page would have two "GO" buttons and status lines.
    if (!isTableView()) return root.replaceChildren();
    if (!root.children.length) root.append(players.element, head, dock, stage, bar.element);
    const { game, table: panel } = state;
    bar.show();
    if (!panel) return showWaiting();
    const hadFocus = root.contains(document.activeElement);
    const current = game.players.find(({ number }) => number === panel.current);
    root.dataset.stage = panel.stage;
    root.classList.toggle("no-deeds", !game.deeds.length);
    root.style.setProperty("--current", current ? playerColour(current) : "");
    players.show(game, panel);
    showStatus(panel, game);
    const hasNewButtons = showDock(panel);
    const part = stages[panel.stage];
    if (stage.lastChild !== (part?.element ?? other) || !tip.isConnected) stage.replaceChildren(tip, part?.element ?? other);
    tip.textContent = panel.asks_card ? say("help_cards") : "";
    if (!part) showStage(other, panel, game, send);
    else if (panel.stage === "deeds") part.show(game, panel);
    else part.show(panel.stage === "pad" ? panel : state);
    // Move a keyboard user's focus to the status line, from where one Tab reaches the buttons.
    const hasLeftDeed = hasNewButtons && document.activeElement.matches(".deed-tile");
    if (byKeyboard && hadFocus && (hasLeftDeed || !root.contains(document.activeElement))) status.focus();
  }

  addEventListener("pointerdown", () => (byKeyboard = false));
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.target.closest?.("input, select, dialog");
    if (!isTableView() || isForOthers || !root.offsetParent) return;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (/^\d$/.test(event.key)) send({ type: "pad", key: event.key });
    else if (event.key === "Backspace") send({ type: "pad", key: "BACK" });
    else if (event.key === "Escape" && !event.repeat) dock.querySelector(".back")?.click();
  });
  return show;
}
