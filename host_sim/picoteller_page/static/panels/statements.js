// The dialog that lists past games and their winners, and downloads each game's bank statement.

import { button, html } from "../dom.js";
import { dayOf, download } from "../save-and-read-files.js";
import { say } from "../words.js";
import { inWords, openSession, showPanel } from "./panel_dialog.js";

const GAMES_AT_A_TIME = 5;
const KINDS = { html: "text/html", csv: "text/csv" };

export async function open(link) {
  const session = await openSession(link);
  await session.ask("list_page_games");
  await showGames(session, say("statements"));
}

const figures = (rows) =>
  html("ul", { class: "figures" },
    ...rows.map(({ name, colour, figure }) =>
      html("li", { "--colour": colour }, html("span", {}, name), html("b", {}, figure))));

// Shows the games that an earlier "list_page_games" or "list_unit_games" request has read.
export async function showGames(session, title) {
  const { ask, word } = session;
  const games = html("div");
  const status = html("p", { class: "said", "aria-live": "polite" });
  const more = button(word("earlier_games"), listMore, { hidden: "" });
  const panel = showPanel(session, title, games, status, more);
  let next; // The next older game, which is read but not shown yet.

  async function save({ number, title }, ending) {
    try {
      const { text } = await ask("statement", number, ending, dayOf());
      download(`${title} ${dayOf()}${number ? ` (${number})` : ""}.${ending}`, text, KINDS[ending]);
    } catch (error) {
      status.textContent = inWords(error);
    }
  }

  function card(game) {
    const name = game.number ? game.title : word("this_game", game.title);
    return html("section", { class: "sheet", tabindex: -1 },
      html("h3", {}, name),
      ...[game.outcome, ...game.warnings].map((text) => html("p", {}, text)),
      figures(game.players),
      html("div", { class: "buttons", role: "group", "aria-label": name, ...(game.players.length ? {} : { hidden: "" }) },
        button(word("web_page"), () => save(game, "html"), { class: "main" }),
        button(word("spreadsheet"), () => save(game, "csv"))));
  }

  async function listMore(click) {
    more.hidden = true;
    status.textContent = word("reading");
    try {
      next ??= await ask("next_game");
      for (let count = 0; next.title && count < GAMES_AT_A_TIME && panel.open; count++) {
        if (!next.number && next.winners.length) {
          games.append(html("section", { class: "sheet winners" }, html("h3", {}, word("wins")), figures(next.winners)));
        }
        games.append(card(next));
        if (click && !count) games.lastChild.focus();
        await new Promise((resolve) => setTimeout(resolve)); // Let the browser paint first.
        next = await ask("next_game");
      }
      status.textContent = "";
      more.hidden = !next.title;
    } catch (error) {
      status.textContent = inWords(error);
    }
  }

  await listMore();
}
