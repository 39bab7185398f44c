// Starts the page on the static site, where the firmware runs inside the browser.

import { recall, remember } from "../preferences.js";
import { remindOfDark } from "../display-off-notice.js";
import { byId } from "../dom.js";
import { startEngine } from "./start-python.js";
import { Autosave } from "./autosave.js";
import { setUpNfc } from "./nfc.js";
import { showNotice } from "../notice.js";
import { shieldSpotOf } from "../double-tap-shield.js";
import { startPage } from "../page.js";
import { say } from "../words.js";

const TICK_MS = 15;
// While nothing happens, the firmware runs less often to save battery. Input restores full speed.
const IDLE_TICK_MS = 80;
const IDLE_AFTER_MS = 2000;
const PROMPT_AFTER_MS = 1000;
const KEYS = "picoteller keys";

// Asks the browser not to delete the saved game when storage is low. Most browsers answer at once.
// Firefox prompts the user, so if the answer is slow we show a notice that explains the prompt.
async function askToKeepStorage() {
  const explanation = setTimeout(() => showNotice(say("storage_asked")), PROMPT_AFTER_MS);
  await navigator.storage?.persist?.().catch(() => {});
  clearTimeout(explanation);
}

function connect(onUpdate) {
  const engine = startEngine();
  const inbox = [];
  let keys = recall(KEYS) === "keypad" ? "keypad" : "buttons";
  let overtaken = false; // Another tab has saved a move that this tab has not read yet.
  let busyAt = 0;
  let endPause = () => {};
  let queue = Promise.resolve();
  let onOpened;
  const opened = new Promise((resolve) => (onOpened = resolve));
  const autosave = new Autosave(() => (overtaken = true));

  // Queues a job. Jobs run one at a time, so the unit never runs while a move is being stored.
  // Each job is given `call(method, ...values)`, which calls into the Python code.
  function inTurn(job) {
    const result = queue.then(async () => job(await engine));
    queue = result.catch(() => {});
    return result;
  }

  async function open(call) {
    overtaken = false;
    await autosave.read();
    call("start", keys, autosave.files, navigator.languages);
  }

  // Returns false if the unit's changes were discarded because another tab had saved first.
  async function tick(call, ms) {
    if (overtaken && (inbox.length || !document.hidden)) await open(call);
    const { changes, replaced, update } = call("tick", ms, inbox.splice(0));
    const stored = !(changes || replaced) || (await autosave.write(changes ?? {}, replaced));
    if (!stored) {
      await open(call);
      showNotice(say("other_tab"));
    } else if (update) {
      busyAt = performance.now();
      if (update.words) remember(LAST_LANGUAGE, update.words.code);
      onUpdate(update);
    }
    return stored;
  }

  async function run() {
    await inTurn(open);
    onOpened();
    // On an iPhone, a site opened from the home screen cannot see a game that was saved in Safari.
    const isNewOnHomeScreen = navigator.standalone && !Object.keys(autosave.files).length;
    await inTurn((call) => tick(call, 0));
    if (isNewOnHomeScreen) showNotice(say("storage_apart"));
    navigator.serviceWorker?.register("sw.js").catch(() => {}); // Needed only for offline use.
    for (let last = performance.now(); ; ) {
      const idle = performance.now() - busyAt > IDLE_AFTER_MS;
      await new Promise((resolve) => {
        setTimeout(resolve, idle ? IDLE_TICK_MS : TICK_MS);
        if (idle) endPause = resolve;
      });
      const ms = Math.round(performance.now() - last);
      last += ms;
      await inTurn((call) => tick(call, ms));
    }
  }

  function send(message) {
    // While storage is failing, drop all input except key releases, so that no key stays down.
    if (!autosave.waiting || message.type === "up") inbox.push(message);
    busyAt = performance.now();
    endPause();
  }

  async function changeFiles(call, request, text) {
    if (overtaken) await open(call);
    return call("answer", request, text) || ((await tick(call, 0)) ? "" : "other_tab");
  }

  // Only the two requests that change files join the job queue. The others skip it, so that "Save
  // game" can still download the game while the queue is stalled by full storage.
  async function answer(request, text) {
    if (request === "load" || request === "store_edition") return inTurn((call) => changeFiles(call, request, text));
    await opened;
    if (request === "editor") await (await engine).load("editor");
    return (await engine)("answer", request, text);
  }

  document.body.dataset.keys = keys;
  byId("dark").textContent = say("starting");
  byId("keypad").hidden = false;
  byId("keypad").ariaPressed = keys === "keypad";
  byId("keypad").onclick = (click) => {
    keys = keys === "keypad" ? "buttons" : "keypad";
    remember(KEYS, keys);
    byId("keypad").ariaPressed = keys === "keypad";
    inTurn((call) => call("change_keys", keys));
    shieldSpotOf(click);
  };
  addEventListener("click", askToKeepStorage, { once: true });
  setUpNfc((message) => {
    remindOfDark();
    send(message);
  });
  engine.then(
    () => run().catch((error) => showFailure("site_stopped", error)),
    (error) => showFailure("site_incomplete", error),
  );

  return {
    send,
    answer,
    async askPanel(request) {
      await opened;
      await (await engine).load("panels");
      return (await engine)("ask_panel", request);
    },
    replacedTimes: () => autosave.replacedTimes(),
    replacedGame: (time) => autosave.replacedGame(time),
  };
}

startPage(connect);
