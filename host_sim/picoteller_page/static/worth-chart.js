// Draws a line chart of each player's net worth, with one point per line of the game's history.

import { playerColour } from "./player-colours-and-pictures.js";
import { byId, html, svg } from "./dom.js";
import { say } from "./words.js";

const MARGIN = { left: 52, right: 8, top: 8, bottom: 8 };
const COMPACT = { notation: "compact", maximumFractionDigits: 1 };

// Returns the amount of money between two grid lines, such that five steps cover `span`.
function gridStep(span) {
  const power = 10 ** Math.floor(Math.log10(Math.max(span / 5, 1)));
  return power * [1, 2, 5, 10].find((times) => span <= 5 * times * power);
}

function draw(chart, players) {
  const { width, height } = chart.getBoundingClientRect();
  const values = players.flatMap(({ worth }) => worth).filter((value) => value !== null);
  const highest = values.reduce((a, b) => Math.max(a, b), 4);
  const lowest = values.reduce((a, b) => Math.min(a, b), 0);
  const step = gridStep(highest - lowest);
  const [bottom, top] = [Math.floor(lowest / step) * step, Math.ceil(highest / step) * step];
  const last = Math.max(1, ...players.map(({ worth }) => worth.length - 1));
  const x = (index) => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * index) / last;
  const y = (value) =>
    MARGIN.top + ((height - MARGIN.top - MARGIN.bottom) * (top - value)) / (top - bottom);

  const compact = new Intl.NumberFormat(document.documentElement.lang, COMPACT);
  chart.replaceChildren();
  for (let value = bottom; value <= top; value += step) {
    chart.append(svg("line", { x1: x(0), x2: x(last), y1: y(value), y2: y(value) }));
    const place = { x: MARGIN.left - 6, y: y(value) + 4, "text-anchor": "end" };
    if (players.length) chart.append(svg("text", place, compact.format(value)));
  }
  for (const player of players) {
    const points = player.worth.flatMap((value, at) => (value === null ? [] : [[x(at), y(value)]]));
    if (!points.length) continue;
    const [cx, cy] = points.at(-1);
    const line = svg("polyline", { points: points.join(" ") });
    chart.append(svg("g", { "--colour": playerColour(player) }, line, svg("circle", { cx, cy, r: 4.5 })));
  }
}

function caption({ winner, debt, said }) {
  const figure = said.bankrupt || (debt ? say("owes", said.worth, said.debt) : said.worth);
  return `${winner ? "★ " : ""}${said.name}: ${figure}`;
}

export function setUpChart() {
  const chart = byId("chart");
  let shown = [];
  let isShown = false; // A hidden chart is not drawn, since measuring it forces a page layout.
  new ResizeObserver(([{ contentRect }]) => {
    isShown = contentRect.width > 0;
    if (isShown) draw(chart, shown);
  }).observe(chart.parentElement);

  return ({ players, ranking, pot }) => {
    shown = ranking.map((number) => players.find((player) => player.number === number));
    chart.ariaLabel = say("chart", shown.map(caption).join("; ") || say("nobody_yet"));
    byId("legend").replaceChildren(
      ...shown.map((player) => html("li", { "--colour": playerColour(player) }, caption(player))),
      ...(pot ? [html("li", {}, say("pot", pot))] : []),
    );
    if (isShown) draw(chart, shown);
  };
}
