// Uses MicroPython's raw REPL over USB to stop a unit's program, run code, and restart the program.
// picoteller_tools/device/repl.py does the same for the command line.

import { CableFault } from "./web_serial_transport.js";

const [RAW, FRIENDLY, INTERRUPT, END] = "\x01\x02\x03\x04";
const RAW_BANNER = "raw REPL; CTRL-B to exit\r\n";
const TRIES = 10;
const RETRY_MS = 2000;
const MOUNT_MS = 300;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Repeats `attempt` until the unit answers, since a unit that is starting can miss what it is sent.
export async function insist(cable, attempt) {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt(RETRY_MS);
    } catch (fault) {
      if (cable.isLost || tried === TRIES) throw fault;
    }
  }
}

// Stops the unit's program.
export const reachPrompt = (cable) =>
  insist(cable, async (patienceMs) => {
    await cable.write(`${INTERRUPT}\r${FRIENDLY}`);
    await cable.readUntil(">>> ", patienceMs);
  });

export async function enterRawRepl(cable, [beforeReset, afterReset]) {
  await cable.write(`\r${INTERRUPT}\r${RAW}`);
  await cable.readUntil(RAW_BANNER);
  await prepare(cable, beforeReset);
  await cable.readUntil(">");
  // Soft-reset the unit, to free its program's memory. In the raw REPL, this does not run main.py.
  await cable.write(END);
  await cable.readUntil("soft reboot\r\n");
  await cable.readUntil(RAW_BANNER);
  await prepare(cable, afterReset);
}

async function prepare(cable, script) {
  const [, traceback] = await exchange(cable, script, []);
  if (traceback) throw new CableFault("not_installed");
}

// Runs `code` on the unit, and returns its output and traceback.
// `blocks` is data for that code, which prints a dot each time it is ready for the next block.
export async function exchange(cable, code, blocks) {
  await cable.readUntil(">");
  // USB has its own flow control, so the code can be sent in one write.
  await cable.write(code + END);
  await cable.readUntil("OK");
  for (const block of blocks) {
    const prompt = await cable.read(1);
    if (prompt === END) return ["", await cable.readUntil(END)];
    if (prompt !== ".") throw new CableFault("garbled");
    await cable.write(block);
  }
  return [await cable.readUntil(END), await cable.readUntil(END)];
}

export async function restartUnit(cable) {
  await reachPrompt(cable);
  await cable.write(END);
  await cable.readUntil("soft reboot");
  // Wait until MicroPython has mounted its filesystem. The page may send Ctrl-C next, as for a
  // backup. If that interrupts the mount, some MicroPython versions format the flash.
  await pause(MOUNT_MS);
}
