// Starts the page: sends input to the simulated banking unit (in Python), and draws its updates.
//
// `startPage` is called by server/main.js (desktop simulator) or wasm/main.js (static web site).
// Its argument `connect(onUpdate)` returns an object with these functions:
//   send(message)           sends one input, such as a key press, to the unit
//   answer(request, text)   serves saving, loading and the edition editor: see core/controller.py
//   askPanel(request)       serves the "Statements" and "My unit" dialogs: see panels/requests.py
//   replacedTimes()         lists the times at which "Load game" replaced a game
//   replacedGame(time)      returns the backup of the game that was replaced at that time

import { setUpAwake } from "./wake-lock.js";
import { setUpCards, showHolders, showReader } from "./cards.js";
import { setUpChart } from "./worth-chart.js";
import { remindOfDark, showDark } from "./display-off-notice.js";
import { showDeeds } from "./deeds.js";
import { showDisplay, showScreenText } from "./display.js";
import { byId } from "./dom.js";
import { setUpEditions } from "./edition-picker.js";
import { setUpExtras } from "./controls-beside-unit.js";
import { showHistory } from "./history.js";
import { setUpKeys } from "./keys.js";
import { knowNameRules } from "./name-fields.js";
import { showNotice } from "./notice.js";
import { setUpPanels } from "./buttons-that-open-panels.js";
import { isBeingPlayed } from "./confirm-end-game.js";
import { setUpSaving } from "./save-and-load.js";
import { setUpSound } from "./sound.js";
import { setUpTable } from "./table_view/table.js";
import { setUpViews } from "./view-switch.js";
import { showWords } from "./words.js";

export function startPage(connect) {
  showWords();

  const state = {};
  const link = connect((update) => {
    Object.assign(state, update);
    // A change of language redraws every view, but does not repeat tones or notices.
    const { tones, notice, ...lasting } = state;
    const parts = update.words ? { ...lasting, ...update } : update;
    for (const [part, show] of Object.entries(views)) if (part in parts) show(parts[part]);
    if (["words", "game", "table"].some((part) => part in update)) showViews();
    showDark(state);
    keepAwake(isBeingPlayed(state.game) && state.power && !state.asleep);
  });

  function send(message) {
    if (message.card) remindOfDark();
    link.send(message);
  }

  const keepAwake = setUpAwake();
  const gameViews = [setUpEditions(send, link), setUpSaving(link), setUpChart(), showHolders];
  const power = byId("power");

  const views = {
    words: showWords,
    board: (board) => Object.assign(document.body.dataset, board),
    display: showDisplay,
    screen: showScreenText,
    power: (on) => (power.ariaChecked = on),
    tones: setUpSound(),
    notice: showNotice,
    game(game) {
      for (const show of gameViews) show(game);
      showDeeds(game, send);
      showHistory(game.history);
    },
    reader: showReader,
    names: knowNameRules,
  };

  const wholeViews = [setUpTable(state, send), setUpExtras(state, send)];
  const showViews = () => wholeViews.forEach((show) => show());
  setUpViews(showViews);
  showViews();

  setUpPanels(link);
  setUpKeys(send);
  setUpCards(send);
  byId("skip").onclick = () => send({ type: "skip" });
  power.onclick = () => {
    // Flip the switch without waiting for the unit, so that a quick second click flips it back.
    power.ariaChecked = power.ariaChecked !== "true";
    send({ type: "power", on: power.ariaChecked === "true" });
  };
}
