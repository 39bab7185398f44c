// The form for choosing the players. Each of the eight bank cards has a tick box and a name field.

import { LETTERS, pictureArt, pictureColour } from "./player-colours-and-pictures.js";
import { art, button, byId, html } from "./dom.js";
import { areNamesFit, nameInput, typedName } from "./name-fields.js";
import { shieldSpotOf } from "./double-tap-shield.js";
import { say } from "./words.js";

// Returns the form's starting values: the ticked cards in player order, and the names by card.
export function draftOf({ cards, players }) {
  const known = LETTERS.filter((card) => cards[card].player);
  const ticked = players.length ? players.map(({ card }) => card).filter(Boolean) : known;
  ticked.sort((one, other) => cards[one].player - cards[other].player);
  return { ticked, names: Object.fromEntries(LETTERS.map((card) => [card, cards[card].name])) };
}

function seat(game, draft, card) {
  const { picture, picture_name } = game.cards[card];
  const hasJoined = game.players.some((player) => player.card === card);
  const tick = html("input", { type: "checkbox", "aria-label": picture_name });
  const label = say("name_of", picture_name);
  const name = nameInput({ "aria-label": label, placeholder: say("name"), value: draft.names[card], name: card });
  Object.assign(tick, { checked: draft.ticked.includes(card), disabled: hasJoined });

  function note() {
    if (!tick.checked) draft.ticked = draft.ticked.filter((other) => other !== card);
    else if (!draft.ticked.includes(card)) draft.ticked.push(card);
    draft.names[card] = name.value;
  }
  tick.onchange = note;
  name.oninput = () => {
    tick.checked ||= Boolean(name.value);
    note();
  };
  const face = html("label", { class: "face" }, tick, art(pictureArt(picture)));
  return html("li", { "--colour": pictureColour(picture) }, face, name);
}

export function playersForm(game, draft, { above = [], buttons, onDone }) {
  const fault = html("p", { class: "fault", "aria-live": "assertive" });
  const seats = html("ul", { class: "seats" }, ...LETTERS.map((card) => seat(game, draft, card)));
  const who = html("fieldset", {}, html("legend", {}, say("who_plays")), seats);
  const form = html("form", { class: "players-form" }, ...above, who, fault, html("div", { class: "answers" }, ...buttons));
  for (const answer of buttons) answer.addEventListener("click", shieldSpotOf);
  form.onsubmit = (event) => {
    event.preventDefault();
    const inputs = draft.ticked.map((card) => form.elements[card]);
    if (!areNamesFit(inputs, fault)) return;
    if (!inputs.length) fault.textContent = say("pick_a_picture");
    else onDone(inputs.map((input) => ({ card: input.name, name: typedName(input) })));
  };
  return form;
}

export function openPlayers(game, send) {
  const dialog = byId("players-dialog");
  const cancel = button(say("back"), () => dialog.close());
  const buttons = [cancel, html("button", { class: "go-on" }, say("done"))];
  function onDone(players) {
    send({ type: "players", players });
    dialog.close();
  }
  dialog.onclose = () => dialog.open || dialog.replaceChildren();
  dialog.replaceChildren(playersForm(game, draftOf(game), { buttons, onDone }));
  dialog.showModal();
}
