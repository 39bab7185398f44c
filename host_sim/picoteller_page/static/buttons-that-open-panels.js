// Sets up the buttons that open a dialog from panels/, whose code is fetched on first use.

import { showNotice } from "./notice.js";
import { say } from "./words.js";

export function setUpPanels(link) {
  let isOpening = false;
  for (const button of document.querySelectorAll("[data-panel]")) {
    button.onclick = async () => {
      if (isOpening) return;
      isOpening = button.ariaBusy = true;
      try {
        await (await import(`./panels/${button.dataset.panel}.js`)).open(link);
      } catch (error) {
        console.error(error);
        showNotice(say("panel_failed"));
      }
      isOpening = button.ariaBusy = false;
    };
  }
}
