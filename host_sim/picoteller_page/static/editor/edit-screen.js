// The screen for editing an edition (game variant): autosaves a draft, validates it, and saves it.

import { fromBase64 } from "../base64.js";
import { button as plainButton } from "../dom.js";
import { download as saveFile } from "../save-and-read-files.js";
import { say } from "../words.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { showFindings } from "./fields.js";
import { drawForm } from "./form.js";
import { button, isConfirmed } from "./buttons.js";
import { ask, store } from "./requests.js";
import { term, word } from "./words.js";

const BLANKS = ".deed-card :is(.top, .printed) input:placeholder-shown";
const FAULTS = '[aria-invalid="true"]';

function goTo(control) {
  for (let box = control.closest("details"); box; box = box.parentNode.closest("details")) box.open = true;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  control.select?.();
}

export async function showDraft(frame, draft) {
  const { body, link } = frame;
  const find = (id) => body.querySelector(`[data-cell="${id}"], [data-control="${id}"]`);
  const idOf = (node) => node?.dataset.cell ?? node?.dataset.control;
  const typed = (label) => draft.form.setting.find(({ Name }) => Name === label).Value.trim();
  let checked = await ask(link, { ask: "check", form: draft.form });
  let drawn; // The layout that was last drawn, as JSON, to tell when a redraw is needed.
  let requests = 0;
  let lastFocus;

  function draw(focusId) {
    const { layout, faults, remarks } = checked;
    const shape = JSON.stringify([layout, draft.name, draft.form.event.map(({ Effect }) => Effect)]);
    if (shape !== drawn || focusId) {
      // The fields are rebuilt, so restore the focus, the caret and the open <details> elements.
      const { activeElement: was } = document;
      const unfolded = [...body.querySelectorAll("details[open]")].map(idOf);
      const { scrollTop } = body;
      body.replaceChildren(...drawForm(draft, layout, reshape));
      for (const id of unfolded) find(id)?.toggleAttribute("open", true);
      body.scrollTop = scrollTop;
      const same = !was.isConnected && (find(idOf(was)) ?? frame.heading);
      if (same) same.focus({ preventScroll: true });
      if (same?.type === "text") same.setSelectionRange(was.selectionStart, was.selectionEnd);
      if (find(focusId)) goTo(find(focusId));
      drawn = shape;
    }
    const unplaced = showFindings(body, faults, remarks);
    if (unplaced.length) frame.tell(unplaced.map(([, text]) => text).join("\n"));
    count();
  }

  function count() {
    const [faults, blanks] = [FAULTS, BLANKS].map((wanted) => body.querySelectorAll(wanted).length);
    next.textContent = faults ? word("faults", faults) : blanks ? word("blanks", blanks) : word("no_blanks");
    next.classList.toggle("faulty", faults > 0);
    next.disabled = !(faults || blanks);
  }

  function goToNext() {
    const wanted = [...body.querySelectorAll(body.querySelector(FAULTS) ? FAULTS : BLANKS)];
    const isLater = (each) => find(lastFocus)?.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (wanted.length) goTo(wanted.find(isLater) ?? wanted[0]);
  }

  function keep() {
    draft.heading = term(typed("Title")) || typed("Edition name") || draft.heading;
    frame.heading.textContent = draft.heading;
    frame.tell(keepDraft({ ...draft, isOpen: true }) ? "" : word("not_kept"));
  }

  async function check(focusId) {
    const request = ++requests;
    const answer = await ask(link, { ask: "check", form: draft.form });
    if (request === requests && next.isConnected) {
      checked = answer;
      draw(focusId);
    }
    return answer;
  }

  const reshape = (change, focusId) =>
    frame.run(async () => {
      change();
      keep();
      drawn = "";
      await check(focusId);
    });

  async function save() {
    const { name, replaces } = await check();
    if (!name) {
      lastFocus = undefined;
      goToNext();
      return body.querySelector(FAULTS) && frame.tell(word("not_saved"));
    }
    if (replaces && !draft.name && !(await isConfirmed(word("replace_question", replaces), word("replace")))) return;
    const saved = JSON.stringify(draft.form);
    await store(link, draft.form);
    dropDraft(draft);
    Object.assign(draft, { id: `edit ${name}`, name });
    if (JSON.stringify(draft.form) !== saved) keep(); // More was typed while it was being stored.
    draw();
    const { title, is_played, was_played } = (await ask(link, { ask: "editions" })).find((each) => each.name === name);
    const play = button(word(is_played ? "back_to_game" : "play"), () => frame.play(is_played ? null : name, title), { class: "go" });
    frame.tell(was_played ? say("earlier_table", title) : word("saved", title), play);
    play.focus();
  }

  async function download() {
    const { file } = await ask(link, { ask: "csv", form: draft.form });
    saveFile(`${typed("Edition name") || "edition"}.csv`, fromBase64(file), "text/csv");
  }

  // `button` ignores double taps, but here each tap must go to the next field.
  const next = plainButton("", goToNext, { class: "next" });
  const saveButton = button(word("save"), () => frame.run(save), { class: "go" });
  frame.begin(draft.heading, [next, button(word("save_file"), () => frame.run(download)), saveButton], true);
  draw();
  if (!draft.name) goTo(find("setting/Edition name"));

  // The editor's start screen reuses `body`, so these handlers ignore events from outside a field.
  const onField = (handle) => (event) => event.target.dataset.cell && handle(event);
  body.oninput = onField(() => {
    keep();
    count();
  });
  body.onchange = onField(() => check().catch(frame.fail));
  body.addEventListener("focusin", onField(({ target }) => (lastFocus = idOf(target))));
  body.onkeydown = onField((event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.type !== "text") return;
    const boxes = [...body.querySelectorAll('input[type="text"]')].filter((box) => !box.closest("details:not([open])"));
    const following = boxes[boxes.indexOf(event.target) + 1];
    event.preventDefault();
    (following ?? saveButton).focus();
    following?.select();
  });
}
