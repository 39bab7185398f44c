// The "My unit" dialog, for a real unit on a USB cable. It backs up and restores the unit's data,
// sends it editions (game variants), shows its games, and tests its hardware.

import { button, html } from "../dom.js";
import { dayOf, download, savedGameText } from "../save-and-read-files.js";
import { textOf } from "../editor/start-screen.js";
import { ask as askEditor, Refusal } from "../editor/requests.js";
import { loadWords as loadEditorWords } from "../editor/words.js";
import { say } from "../words.js";
import { allowedUnits, CableFault, PICO } from "./web_serial_transport.js";
import { copyTimes, keepCopy, readCopy } from "./backup_store.js";
import { Fault, inWords, openSession, showPanel } from "./panel_dialog.js";
import { follow } from "./follow_real_unit.js";
import { runTask } from "./usb_task_runner.js";
import { showGames } from "./statements.js";
import { testReport } from "./hardware_test_report.js";

const JSON_KIND = "application/json";

export async function open(link) {
  const session = await openSession(link);
  if (navigator.serial) await new UnitPanel(session).open();
  else showPanel(session, say("my_unit"), html("p", {}, session.word(isSecureContext ? "no_serial" : "needs_https")));
}

function fileButton(text, onFile, accept = "") {
  const chooser = html("input", { type: "file", accept, hidden: "" });
  chooser.onchange = () => {
    const [file] = chooser.files;
    chooser.value = "";
    if (file) onFile(file);
  };
  return [button(text, () => chooser.click()), chooser];
}

const timeName = (time) => new Date(time).toLocaleTimeString("sv").replaceAll(":", "");

class UnitPanel {
  #port = null;
  #isBusy = false;
  #said = html("p", { class: "said", tabindex: -1, "aria-live": "polite" });
  #body = html("div");
  #edition = html("select", { "aria-label": say("edition") });

  constructor(session) {
    this.session = session;
  }

  async open() {
    const { editions } = await this.session.ask("editions");
    const ownFirst = editions.map(([key, title, isOwn]) => ({ key, title, isOwn })).sort((a, b) => b.isOwn - a.isOwn);
    for (const { key, title, isOwn } of ownFirst) {
      this.#edition.append(html("option", { value: key }, isOwn ? this.session.word("own_edition", title) : title));
    }
    await this.#showChoices();
    this.panel = showPanel(this.session, say("my_unit"), this.#said, this.#body);
    this.panel.addEventListener("cancel", (event) => this.#isBusy && event.preventDefault());
    const closed = new AbortController();
    this.panel.addEventListener("close", () => closed.abort());
    for (const change of ["connect", "disconnect"]) {
      navigator.serial.addEventListener(change, () => this.#isBusy || this.#showChoices().then(() => this.#said.focus()), closed);
    }
  }

  #tell(text, isFault = false) {
    this.#said.textContent = text;
    this.#said.classList.toggle("warns", isFault);
    this.#said.focus();
  }

  async #showChoices() {
    const { word } = this.session;
    const allowed = await allowedUnits();
    if (!allowed.includes(this.#port)) this.#port = allowed.length === 1 ? allowed[0] : null;
    const connect = button(word(this.#port ? "other_unit" : "connect"), () => this.#connect(), this.#port ? {} : { class: "main" });
    const choices = this.#port ? this.#jobs() : [html("p", {}, word("plug_in"))];
    this.#body.replaceChildren(...choices, html("div", { class: "buttons" }, connect), ...(await this.#copies()));
  }

  async #connect() {
    try {
      this.#port = await navigator.serial.requestPort({ filters: [PICO] });
      await this.#showChoices();
      this.#tell(this.session.word("connected"));
    } catch {
      this.#tell(this.session.word("none_chosen"), true);
    }
  }

  #jobs() {
    const { word } = this.session;
    const edition = this.#edition;
    const task = (about, ...controls) =>
      html("div", { class: "sheet task" }, html("p", {}, about), html("div", { class: "buttons" }, ...controls));
    const restoreFile = async (file) => this.#askToRestore(file.name, await savedGameText(file));
    return [
      task(word("back_up_about"), button(word("back_up"), () => this.#backUp()), ...fileButton(word("restore"), restoreFile)),
      task(word("send_about"), edition, button(word("send"), () => this.#run(["send_edition", Number(edition.value)])),
        ...fileButton(word("send_file"), (file) => this.#sendFile(file), ".csv,.tsv,.txt,text/csv")),
      task(word("statements_about"), button(say("statements"), () => this.#listGames())),
      task(word("follow_about"), button(word("follow"), () => this.#follow())),
      task(word("test_about"), button(word("test"), () => this.#test())),
    ];
  }

  async #copies() {
    const { word } = this.session;
    const times = await copyTimes().catch(() => []);
    const rows = times.reverse().map((time) => {
      const when = new Date(time).toLocaleString(document.documentElement.lang);
      const save = async () => download(`picoteller-replaced-${dayOf(time)}-${timeName(time)}.json`, await readCopy(time), JSON_KIND);
      const putBack = async () => this.#askToRestore(word("copy_of", when), await readCopy(time));
      return html("div", { class: "sheet task", role: "group", "aria-label": when },
        html("p", {}, when),
        html("div", { class: "buttons" },
          button(word("download"), save),
          this.#port ? button(word("put_back"), putBack) : ""));
    });
    return rows.length ? [html("h3", {}, word("copies")), ...rows] : [];
  }

  // Returns the USB task's result, or null if the task failed or the user stopped it.
  async #run(request, { content = [], show, signal, then } = {}) {
    const { word } = this.session;
    let isKept = false;
    const keep = async (text) => {
      await keepCopy(text, Date.now()).catch(() => Promise.reject(new Fault(word("no_copy"))));
      isKept = true;
    };
    const close = this.panel.querySelector(".close");
    this.#isBusy = close.disabled = true;
    this.#body.replaceChildren(html("progress", { "aria-label": word("working") }), ...content);
    this.#tell(word("working"));
    let result, said, hasFailed;
    try {
      result = await runTask(this.session, this.#port, request, { keep, show, signal });
      await then?.(result);
      said = [result?.said, isKept && word("copy_kept")].filter(Boolean).join(" ");
    } catch (error) {
      result = null;
      hasFailed = true;
      said = error instanceof CableFault ? word(error.message) : inWords(error);
    }
    this.#isBusy = close.disabled = false;
    await this.#showChoices();
    this.#tell(said, Boolean(hasFailed || result?.is_bad));
    return result;
  }

  async #backUp() {
    const result = await this.#run(["back_up"]);
    if (!result?.file) return;
    const name = `picoteller-unit-${dayOf()}.json`;
    download(name, result.file, JSON_KIND);
    this.#tell(`${this.session.word("backed_up", name)} ${result.said}`);
  }

  #askToRestore(name, text) {
    const keepGame = () => this.#showChoices().then(() => this.#tell(""));
    this.#body.replaceChildren(
      html("div", { class: "buttons" },
        button(say("keep_game"), keepGame),
        button(say("load_yes"), () => this.#run(["restore", name, text]), { value: "yes" })));
    this.#tell(this.session.word("restore_question", name));
  }

  // The edition editor's code checks the CSV file, so its error messages must be loaded first.
  async #sendFile(file) {
    try {
      await loadEditorWords();
      const { stored } = await askEditor(this.session.link, { ask: "stored", name: file.name, text: await textOf(file) });
      await this.#run(["send_file", stored]);
    } catch (error) {
      this.#tell(error instanceof Refusal ? error.message : inWords(error), true);
    }
  }

  async #listGames() {
    if (await this.#run(["list_unit_games"])) await showGames(this.session, `${say("my_unit")}: ${say("statements")}`);
  }

  #follow() {
    this.#run(["follow"], { then: (update) => follow(this.session, this.#port, update) });
  }

  async #test() {
    const { word } = this.session;
    const stopping = new AbortController();
    const { node, show } = testReport();
    const stop = html("div", { class: "buttons" }, button(word("stop"), () => stopping.abort()));
    const content = [html("p", {}, word("test_answer")), node, stop];
    if (await this.#run(["test_hardware"], { content, show, signal: stopping.signal })) this.#body.prepend(node);
  }
}
