// Shows the game on a real unit as it is played, by polling the unit over USB.

import { html } from "../dom.js";
import { watchedTable } from "../table_view/player-and-deed-tiles.js";
import { say } from "../words.js";
import { Cable } from "./web_serial_transport.js";
import { showPanel } from "./panel_dialog.js";
import { insist, pause } from "./raw_repl.js";

const POLL_MS = 400;

// Sends a one-line request to the running unit, and returns its JSON reply: see docs/usb.md.
const askLink = (cable, request) =>
  insist(cable, async (patienceMs) => {
    await cable.write(`\r${request}\r`);
    await cable.readUntil("{", patienceMs);
    return `{${await cable.readUntil("\n")}`;
  });

// Shows the game until the dialog is closed, and throws if the unit stops answering.
// `update` comes from Python: the `game` to draw, and the next `request` to send to the unit.
export async function follow(session, port, update) {
  const cable = await Cable.open(port);
  const table = watchedTable();
  const panel = showPanel(session, say("my_unit"), table.element);
  panel.classList.add("following");
  panel.querySelector("h2").after(html("p", {}, session.word("following")));
  const awake = navigator.wakeLock?.request("screen").catch(() => {});
  try {
    while (panel.open) {
      if (update.game) table.show(update.game);
      else await pause(POLL_MS);
      update = await session.ask("hear", await askLink(cable, update.request));
    }
  } finally {
    panel.close();
    (await awake)?.release();
    await cable.close();
  }
}
