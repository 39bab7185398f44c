// Draws the eight bank cards. Clicking a card touches it briefly to the simulated card reader.
// The button under each card lays the card on the reader, or picks it up again.

import { LETTERS, pictureArt, pictureColour } from "./player-colours-and-pictures.js";
import { art, byId, html, setFittedText, updateText } from "./dom.js";
import { isForOthers } from "./keys.js";
import { say } from "./words.js";

let cards = {};

function dress(card, letter) {
  const { picture, called } = cards[letter] ?? { picture: LETTERS.indexOf(letter) + 1, called: "" };
  if (card.dataset.picture === String(picture) && card.textContent === (called || letter)) return card;
  card.dataset.picture = picture;
  card.style.setProperty("--colour", pictureColour(picture));
  card.replaceChildren(html("b"), art(pictureArt(picture)));
  setFittedText(card.firstChild, called || letter);
  return card;
}

const face = (tag, letter, attributes) => dress(html(tag, { class: "card", ...attributes }), letter);

const slotOf = (letter) => byId("cards").children[LETTERS.indexOf(letter)];

export function setUpCards(send) {
  for (const card of LETTERS) {
    const button = face("button", card, { type: "button", "data-card": card, "aria-describedby": `holder-${card}` });
    const lay = html("button", { type: "button", class: "lay", "data-lay": card });
    button.onclick = () => send({ type: "tap", card });
    lay.onclick = () => send({ type: lay.classList.contains("lying") ? "lift" : "lay", card });
    byId("cards").append(html("li", {}, button, html("span", { class: "holder", id: `holder-${card}` }), lay));
  }

  showReader({ near: [], lying: [] });
  byId("reader").onclick = (event) => {
    const card = event.target.closest(".card")?.dataset.near;
    if (card) send({ type: "lift", card });
  };

  addEventListener("keydown", (event) => {
    const card = event.key.toUpperCase();
    if (event.shiftKey && !event.repeat && !isForOthers(event) && LETTERS.includes(card)) {
      send({ type: "tap", card });
    }
  });
}

// `near` lists every card and deed sticker at the reader, even one that is just being tapped.
// `lying` lists only those that were laid down on the reader.
export function showReader({ near, lying }) {
  byId("on-reader").replaceChildren(
    ...near.map((card) =>
      LETTERS.includes(card)
        ? face("div", card, { "data-near": card })
        : html("div", { class: "sticker" }, card.split(":")[1]),
    ),
  );
  for (const letter of LETTERS) {
    slotOf(letter).classList.toggle("away", near.includes(letter));
    slotOf(letter).querySelector(".card").ariaLabel = say("card", letter);
    const lay = slotOf(letter).querySelector(".lay");
    const label = lay.classList.toggle("lying", lying.includes(letter)) ? say("pick_up") : say("lay_down");
    updateText(lay, label);
    lay.ariaLabel = `${label} ${letter}`;
  }
}

export function showHolders(game) {
  const { players } = game;
  cards = game.cards;
  for (const card of byId("on-reader").querySelectorAll(".card")) dress(card, card.dataset.near);
  for (const letter of LETTERS) {
    dress(slotOf(letter).querySelector(".card"), letter);
    const player = players.find(({ card }) => card === letter);
    const cash = player && (player.balance === null ? say("out") : player.said.balance);
    const text = player ? `${player.winner ? "★ " : ""}${player.said.name} · ${cash}` : "";
    setFittedText(slotOf(letter).querySelector(".holder"), text);
  }
}
