// The table view's new-game form (language, edition, players), shown until a player joins.

import { button, html } from "../dom.js";
import { draftOf, playersForm } from "../players-form.js";
import { say } from "../words.js";
import { refill } from "./dom-helpers.js";

function picker(label, options, value, onPick) {
  const select = html("select", {}, ...options.map(([value, text]) => html("option", { value }, text)));
  select.value = value;
  select.onchange = () => onPick(select.value);
  return html("label", { class: "picker" }, html("span", {}, label), select);
}

export function setUpForm(send) {
  const element = html("div", { class: "setup" });
  // `draft` keeps the user's entries when a change of language rebuilds the form.
  let draft, draftFor;

  function form({ game, languages, words, table }) {
    const above = [
      html("h2", {}, say("guide_new_game")),
      picker(say("language"), languages, words.code, (name) => send({ type: "language", name })),
      picker(say("game"), game.editions, draft.edition, (name) => (draft.edition = name)),
    ];
    const resume = button(say("resume"), () => send({ type: "act", name: "resume" }));
    const buttons = [...(table.can_resume ? [resume] : []), html("button", { class: "go-on" }, say("start"))];
    function onDone(players) {
      if (draft.edition !== game.edition) send({ type: "edition", name: draft.edition });
      send({ type: "players", players });
    }
    return [playersForm(game, draft, { above, buttons, onDone })];
  }

  function show(state) {
    const { game, table } = state;
    const known = JSON.stringify(Object.values(game.cards).map(({ player, name, picture }) => [player, name, picture]));
    if (draftFor?.known !== known) draft = { ...draftOf(game), edition: draft?.edition };
    if (draftFor?.edition !== game.edition) draft.edition = game.edition;
    draftFor = { known, edition: game.edition };
    const focused = [...element.querySelectorAll("select")].indexOf(document.activeElement);
    if (refill(element, [draftFor, game.editions, table.can_resume], () => form(state))) {
      element.querySelectorAll("select")[focused]?.focus();
    }
  }
  return { element, show };
}
