// Draws the form for editing an edition (a game variant): settings, deeds, fees and event cards.
// `reshape(change, id)` calls `change` to edit the rows, redraws, and focuses the control `id`.

import { html } from "../dom.js";
import { field } from "./fields.js";
import { button } from "./buttons.js";
import { term, word } from "./words.js";

const NUMBER = { mode: "numeric", kind: "figure" };
const BUILDING_WORDS = { "Per house": "per_house", "Per hotel": "per_hotel" };

export function drawForm(draft, layout, reshape) {
  const { form, removed } = draft;
  const namesIn = (sort, column) => form[sort].map((row) => row[column] ?? "");
  const control = (id, text, act, attributes) => button(text, act, { "data-control": id, ...attributes });
  const section = (id, ...children) => html("section", { class: id }, html("h3", {}, word(id)), ...children);

  function setting({ key, label, said, unit, choices, is_text }) {
    const row = form.setting.find(({ Name }) => Name === label) ?? form.setting[form.setting.push({ Name: label }) - 1];
    // Hide the name input once the edition is saved, since a new name would make it another
    // edition. Until then, hide the title input if it is empty.
    if (key === "name" ? draft.name : key === "title" && !draft.name && !row.Value) return [];
    const options = {
      ...(is_text || choices.length ? { kind: key === "currency" ? "figure" : "" } : NUMBER),
      keywords: choices,
      none: key === "currency" || key === "sides",
      ...(key === "title" && { placeholder: draft.name ?? "", terms: [row.Value] }),
    };
    return field(`setting/${label}`, [said || word(`setting_${key}`), unit && html("em", {}, unit)], row, "Value", options);
  }

  const settings = (part) => html("div", { class: "settings" }, ...layout.settings.filter((it) => it.part === part).flatMap(setting));

  function remove(sort, index) {
    const change = () => removed.push({ sort, index, row: form[sort].splice(index, 1)[0] });
    return control(`${sort}/${index}/remove`, word("remove"), () => reshape(change, `${sort}/put back`));
  }

  function listButtons(sort, blankRow) {
    if (form[sort].length >= layout.most[sort]) return "";
    const add = () => reshape(() => form[sort].push(blankRow), `${sort}/${form[sort].length}/Name`);
    const buttons = [control(`${sort}/add`, word(`add_${sort}`), add)];
    const last = removed.findLast((each) => each.sort === sort);
    if (last) {
      const index = Math.min(last.index, form[sort].length);
      const change = () => form[sort].splice(index, 0, removed.splice(removed.indexOf(last), 1)[0].row);
      const text = word("put_back", term(last.row.Name ?? "") || last.index + 1);
      buttons.push(control(`${sort}/put back`, text, () => reshape(change, `${sort}/${index}/Name`)));
    }
    return html("div", { class: "buttons" }, ...buttons);
  }

  function figure(row, index, [column, said]) {
    const isLearnt = row[`Learnt ${column}`] && row[`Learnt ${column}`] === row[column];
    const label = isLearnt ? [said, " ", html("small", {}, word("learnt"))] : said;
    return field(`deed/${index}/${column}`, label, row, column, { ...NUMBER, kind: "figure printed", placeholder: "?" });
  }

  function card(row, index) {
    const { colour, unnamed, partner, figures } = layout.deeds[index];
    const id = (name) => `deed/${index}/${name}`;
    const fillBlanks = () => figures.forEach(([column]) => (row[column] ||= form.deed[partner][column] ?? ""));
    function move(name, to) {
      const change = () => form.deed.splice(to, 0, ...form.deed.splice(index, 1));
      return to in form.deed ? control(id(name), word(name), () => reshape(change, `deed/${to}/${name}`)) : "";
    }
    const name = field(id("Name"), word("name"), row, "Name", { placeholder: unnamed });
    return html(
      "div",
      { class: "deed-card", role: "group", "aria-label": word("deed", index + 1), "--colour": colour },
      html("div", { class: "top" }, html("span", { "aria-hidden": "true" }, index + 1), name),
      ...figures.map((each) => figure(row, index, each)),
      partner === null ? "" : control(id("fill"), word("fill_from", partner + 1), () => reshape(fillBlanks, id("fill")), { class: "fill" }),
      html(
        "details",
        { "data-control": id("more") },
        html("summary", {}, word("more")),
        field(id("Set"), word("set"), row, "Set", { terms: namesIn("deed", "Set") }),
        field(id("Kind"), word("kind"), row, "Kind", { keywords: layout.kinds }),
        html("div", { class: "buttons" }, move("earlier", index - 1), move("later", index + 1), remove("deed", index)),
      ),
    );
  }

  function slip(sort, index, fields) {
    const row = form[sort][index];
    const name = field(`${sort}/${index}/Name`, word("name"), row, "Name", { terms: [row.Name] });
    const attributes = { class: "slip", role: "group", "aria-label": word(sort, index + 1) };
    return html("div", attributes, name, ...fields, html("div", { class: "buttons" }, remove(sort, index)));
  }

  function fee(row, index) {
    const part = (column, label, options) => field(`fee/${index}/${column}`, word(label), row, column, options);
    const byBuilding = layout.fee_columns.map((column) => part(column, BUILDING_WORDS[column], NUMBER));
    // The amount gets no numeric keyboard, because it may end in "%".
    return slip("fee", index, [part("Value", "amount", { kind: "figure" }), ...byBuilding]);
  }

  function event(row, index) {
    const choices = layout.effects.map(({ value, said }) => [value, said]);
    const takesNumber = layout.effects.find(({ value }) => value === row.Effect)?.takes_number ?? true;
    return slip("event", index, [
      field(`event/${index}/Effect`, word("effect"), row, "Effect", { choices }),
      takesNumber ? field(`event/${index}/Value`, "N", row, "Value", NUMBER) : "",
    ]);
  }

  const cards = (nodes) => html("div", { class: "cards" }, ...nodes);
  const hint = (id) => html("p", { class: "hint" }, word(id));
  const newSet = `Set ${new Set(namesIn("deed", "Set")).size + 1}`;
  const hasEvents = layout.most.event || form.event.length;
  return [
    section("the_game", settings("main")),
    section("deeds", form.deed.length ? hint("deeds_hint") : "", cards(form.deed.map(card)), listButtons("deed", { Kind: "street", Set: newSet })),
    section("fees", cards(form.fee.map(fee)), listButtons("fee", {})),
    hasEvents ? section("events", cards(form.event.map(event)), listButtons("event", { Effect: layout.effects[0].value })) : "",
    section("house_rules", settings("rules")),
    html("details", { class: "more-settings", "data-control": "more" }, html("summary", {}, word("more_settings")), settings("more")),
  ];
}
