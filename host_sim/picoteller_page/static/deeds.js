// Draws the property deeds and their state. A click taps that deed's RFID sticker on the reader.

import { playerColour } from "./player-colours-and-pictures.js";
import { art, byId, html, keepChildren, setFittedText } from "./dom.js";
import { shieldSpotOf } from "./double-tap-shield.js";
import { breakable } from "./hyphenate.js";
import { say } from "./words.js";

// Screen readers call the button "Deed N", since a deed named "GO" would sound like the GO key.
function blankCard(number, send) {
  const button = html("button", {
    type: "button",
    "data-deed": number,
    "aria-describedby": `deed-${number}-name deed-${number}-owner`,
  });
  button.onclick = (click) => {
    send({ type: "tap", card: `deed:${number}` });
    if (byId("display").getBoundingClientRect().top >= 0) return;
    scrollTo(0, 0); // Bring the display into view, to show the unit's answer.
    shieldSpotOf(click);
  };
  return html(
    "li",
    { class: "deed" },
    html("span", { class: "band" }),
    html("span", { class: "name", id: `deed-${number}-name` }),
    html("span", { class: "owner", id: `deed-${number}-owner` }),
    button,
  );
}

function levelMark(level) {
  const bars = [1, 2, 3, 4, 5].map((bar) => html("i", { class: bar <= level ? "on" : "" }));
  return html("span", { class: "level", "aria-hidden": "true" }, ...bars, level);
}

// Also used for the table view's deed tiles.
export function colourDeed(card, deed, owner) {
  card.style.setProperty("--colour", deed.colour);
  card.style.setProperty("--owner-colour", owner ? playerColour(owner) : "");
  card.classList.toggle("owned", Boolean(owner));
  card.classList.toggle("mortgaged", deed.mortgaged);
}

function fillCard(card, deed, owner) {
  const [band, name, label, button] = card.children;
  button.ariaLabel = say("deed", deed.number);
  const buildings = deed.hotel
    ? [art("hotel")]
    : Array.from({ length: deed.buildings }, () => art("house"));
  colourDeed(card, deed, owner);
  band.replaceChildren(html("span", { class: "number" }, deed.number), ...buildings);
  if (deed.level) band.append(levelMark(deed.level));
  setFittedText(name, deed.name, deed.name.split(" "));
  name.replaceChildren(...breakable(deed.name));
  const holder = owner ? owner.said.name : say("for_sale");
  setFittedText(label, deed.mortgaged ? say("mortgaged", holder) : holder);
  if (deed.buildings) {
    const built = deed.hotel ? say("hotel") : say("built", deed.buildings);
    label.append(html("span", { class: "unseen" }, `, ${built}`));
  }
  if (deed.level) label.append(html("span", { class: "unseen" }, `, ${say("level", deed.level)}`));
}

export function showDeeds({ deeds, players }, send) {
  byId("deed-tray").hidden = deeds.length === 0;
  const make = (at) => blankCard(deeds[at].number, send);
  keepChildren(byId("deeds"), deeds, make, (card, deed) => {
    fillCard(card, deed, players.find(({ number }) => number === deed.owner));
  });
}
