// Saves the game to a file, or loads one. After a load, the old game can be restored from a list.

import { byId, html } from "./dom.js";
import { dayOf, download, savedGameText } from "./save-and-read-files.js";
import { showNotice } from "./notice.js";
import { mayEnd } from "./confirm-end-game.js";
import { say } from "./words.js";

export function setUpSaving(link) {
  const chooser = byId("load-file");
  const replaced = byId("replaced");
  let game, onFirstUpdate;
  const started = new Promise((resolve) => (onFirstUpdate = resolve));

  byId("save").onclick = async () => {
    await started;
    const text = await link.answer("save", "");
    if (text) download(`picoteller-${dayOf()}.json`, text, "application/json");
  };

  byId("load").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    const text = await savedGameText(file);
    chooser.value = "";
    await load(text, file.name);
  };

  replaced.onchange = async () => {
    const { value, text } = replaced.selectedOptions[0];
    replaced.selectedIndex = 0;
    replaced.blur();
    await load(await link.replacedGame(Number(value)), text);
  };

  async function load(text, name) {
    await started;
    const refusal = await link.answer("check", text);
    if (refusal) return showNotice(say(refusal, name));
    if (await mayEnd(game, say("load_question", name), say("load_yes"))) {
      const refusal = await link.answer("load", text);
      await listReplaced();
      showNotice(say(refusal || "loaded", name));
    }
  }

  async function listReplaced() {
    const times = (await link.replacedTimes()).sort((a, b) => b - a);
    const said = (time) => new Date(time).toLocaleString(document.documentElement.lang);
    const options = times.map((time) => html("option", { value: time }, said(time)));
    replaced.replaceChildren(replaced.firstChild, ...options);
    replaced.selectedIndex = 0;
    replaced.hidden = !times.length;
  }

  started.then(listReplaced);

  return (latest) => {
    game = latest;
    onFirstUpdate();
  };
}
