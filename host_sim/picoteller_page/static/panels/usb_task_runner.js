// Runs a task, such as a backup, on a real unit over USB. Python (panels/usb_task_runner.py) hands
// out the task's steps one at a time. A step is an object with one of these sets of fields:
//   run, blocks   code to run on the unit, and data for that code; the unit's answer goes to Python
//   keep          a backup of the unit's data, to store before that data is overwritten
//   show          the hardware test's progress, to display
//   done          the task's result

import { Cable } from "./web_serial_transport.js";
import { enterRawRepl, exchange, reachPrompt, restartUnit } from "./raw_repl.js";

// Returns the task's result, or null if `signal` aborted it.
// The unit's program is stopped before the first `run` step, and is restarted even after an error.
export async function runTask(session, port, request, { keep, show, signal }) {
  let step = await session.ask(...request);
  let cable;
  let isStopped = false;
  try {
    while (!step.done) {
      if (signal?.aborted) return null;
      let answer = [];
      if (step.keep) await keep(step.keep);
      else if (step.show) show(step.show);
      else {
        if (!cable) {
          cable = await Cable.open(port);
          await reachPrompt(cable);
          isStopped = true;
          await enterRawRepl(cable, session.scripts);
        }
        answer = await exchange(cable, step.run, step.blocks);
      }
      step = await session.ask("next_step", ...answer);
    }
    return step.done;
  } finally {
    // A failure to restart is ignored: if the cable was pulled, the unit restarts by itself.
    if (isStopped) await restartUnit(cable).catch(() => {});
    await cable?.close();
  }
}
