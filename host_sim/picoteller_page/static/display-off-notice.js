// Shows why the unit's display is dark (asleep or off), and flashes that text if a card is tapped.

import { byId, updateText } from "./dom.js";
import { say } from "./words.js";

export function showDark({ power, asleep }) {
  const text = power ? (asleep ? say("asleep") : "") : say("switched_off");
  updateText(byId("dark"), text);
}

export function remindOfDark() {
  byId("dark").animate({ color: ["#fff", "#ffc845"], scale: [1.12, 1] }, 700);
}
