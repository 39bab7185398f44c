// Draws a tile for each player and each property deed. Tiles can be tapped only if `act` is given.

import { pictureArt, playerColour } from "../player-colours-and-pictures.js";
import { colourDeed } from "../deeds.js";
import { html, keepChildren } from "../dom.js";
import { say } from "../words.js";
import { icon, refill, tile, words } from "./dom-helpers.js";

const CHANGE_SHOWN_MS = 2600;

function showChange(node, change) {
  const figure = new Intl.NumberFormat(document.documentElement.lang, {
    signDisplay: "always",
    notation: Math.abs(change) < 100000 ? "standard" : "compact",
    maximumFractionDigits: 2,
  }).format(change);
  const badge = html("span", { class: `change ${change > 0 ? "up" : "down"}`, "aria-hidden": "true", "data-text": figure });
  node.querySelector(".change")?.remove();
  node.append(badge);
  setTimeout(() => badge.remove(), CHANGE_SHOWN_MS);
}

function fillPlayer(node, player, panel) {
  const { number, picture, balance, debt, winner, said } = player;
  const before = node.player;
  const isCurrent = number === panel?.current;
  const isPayee = Boolean(panel?.pays) && !isCurrent && balance !== null;
  const cash = said.bankrupt || (balance === null ? say("out") : said.balance);
  node.player = player;
  node.style.setProperty("--colour", playerColour(player));
  node.style.setProperty("--letters", said.name.length);
  node.style.setProperty("--digits", Math.max(4, cash.length));
  if (panel) Object.assign(node, { ariaPressed: isCurrent, disabled: !player.card });
  node.classList.toggle("payee", isPayee);
  node.classList.toggle("out", balance === null);
  refill(node, [picture, said.name, said.balance, said.bankrupt, balance, debt, winner, isPayee], () => [
    icon(pictureArt(picture)),
    ...(isPayee ? [html("span", { class: "mark to" }, icon("money-in"), say("pay_to")), " "] : []),
    html("span", { class: "name" }, said.name),
    " ",
    html("span", { class: "cash" }, cash),
    ...(debt && !isPayee ? [" ", html("span", { class: "mark debt" }, say("debt", said.debt))] : []),
    ...(winner ? [html("span", { class: "mark cup" }, icon("victory"))] : []),
  ]);
  const isSame = before?.number === number && before.balance !== null && balance !== null;
  if (isSame && before.balance !== balance) showChange(node, balance - before.balance);
}

export function playerTiles(act) {
  const list = html("div", { class: "players" });
  const make = (at) => tile({ class: "player", "--place": at }, act && (() => act(`card:${list.children[at].player.card}`)));
  function show({ players }, panel) {
    list.dataset.count = players.length;
    list.classList.toggle("few", players.length <= 4);
    keepChildren(list, players, make, (node, player) => fillPlayer(node, player, panel));
  }
  return { element: list, show };
}

function deedFace(deed, owner) {
  const count = deed.level || deed.buildings;
  const pip = () => html("i", { class: deed.level ? "level" : deed.hotel ? "hotel" : "house" });
  const pips = Array.from({ length: deed.hotel ? 1 : count }, pip);
  const built = deed.level ? say("level", deed.level) : deed.hotel ? say("hotel") : say("built", count);
  const holder = owner ? [html("span", { class: "holder-name" }, owner.said.name), " "] : [];
  const kind = deed.figure_is
    ? [html("span", { class: "figure-is unseen" }, deed.figure_is), " "]
    : [];
  return [
    html("span", { class: "band" }, ...pips),
    words("name", deed.name),
    " ",
    html("span", { class: "terms" }, ...holder, ...kind, html("b", {}, deed.figure)),
    ...(count ? [html("span", { class: "unseen" }, `, ${built}`)] : []),
  ];
}

export function deedTiles(act) {
  const grid = html("div", { class: "deed-grid" });
  const make = (at) => tile({ class: "deed-tile" }, act && (() => act(`deed:${at + 1}`)));
  function show({ deeds, players }, panel) {
    keepChildren(grid, deeds, make, (node, deed) => {
      const owner = players.find(({ number }) => number === deed.owner);
      colourDeed(node, deed, owner);
      node.ariaCurrent = panel?.marked.includes(deed.number) || null;
      node.disabled = Boolean(panel?.deeds) && !panel.deeds.includes(deed.number);
      refill(node, [deed, owner?.said.name], () => deedFace(deed, owner));
    });
  }
  return { element: grid, show };
}

// A read-only view of the tiles and the latest move. `show` takes a GameView (core/protocol.py).
export function watchedTable() {
  const parts = [playerTiles(), deedTiles()];
  const latest = html("p", { class: "status", "aria-live": "polite" });
  const stage = html("div", { class: "stage", tabindex: 0 }, parts[1].element);
  const element = html("div", { class: "table watched" }, parts[0].element, latest, stage);
  function show(game) {
    element.classList.toggle("no-deeds", !game.deeds.length);
    for (const part of parts) part.show(game);
    latest.textContent = game.history.at(-1)?.text ?? game.title;
  }
  return { element, show };
}
