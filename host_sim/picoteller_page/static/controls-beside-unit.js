// Sets up the name field, the time left and two buttons, beside the page's picture of the device.

import { byId } from "./dom.js";
import { nameForm } from "./name-fields.js";
import { openPlayers } from "./players-form.js";
import { isTableView } from "./view-switch.js";

export function setUpExtras(state, send) {
  const place = byId("unit-name");
  byId("players").onclick = () => state.game && openPlayers(state.game, send);
  byId("resume").onclick = () => {
    document.body.classList.remove("more");
    scrollTo(0, 0);
    send({ type: "act", name: "resume" });
  };

  return () => {
    const panel = state.table;
    byId("time").textContent = panel?.time ?? "";
    const asked = panel?.stage === "name" && !isTableView() ? panel.title : "";
    if (place.dataset.asked === asked) return;
    place.dataset.asked = asked;
    place.replaceChildren(...(asked ? [nameForm(asked, panel.text, send)] : []));
  };
}
