// Reads and writes text on a Web Serial port. A read throws on a timeout or a pulled cable.

// The USB ids of a Pico that runs MicroPython.
export const PICO = { usbVendorId: 0x2e8a, usbProductId: 0x0005 };
// USB ignores the speed, except that 1200 baud can send a Pico into its boot loader.
const OPTIONS = { baudRate: 115200, bufferSize: 1 << 16 };
// The read timeout. A real Pico needs milliseconds, but an emulated one on a busy machine is slow.
const ANSWER_MS = 120000;

// An error whose message is the id of a translated string, in the language files' [panels] table.
export class CableFault extends Error {}

export async function allowedUnits() {
  const isPico = (info) => info.usbVendorId === PICO.usbVendorId && info.usbProductId === PICO.usbProductId;
  return (await navigator.serial.getPorts()).filter((port) => isPico(port.getInfo()));
}

export class Cable {
  #port;
  #reader;
  #writer;
  #listening;
  #received = "";
  #onChange = () => {};
  isLost = false;

  static async open(port) {
    await port.open(OPTIONS).catch(() => Promise.reject(new CableFault("port_busy")));
    return new Cable(port);
  }

  constructor(port) {
    this.#port = port;
    this.#writer = port.writable.getWriter();
    this.#reader = port.readable.getReader();
    this.#listening = this.#listen();
  }

  async #listen() {
    const decoder = new TextDecoder();
    try {
      for (let piece; !(piece = await this.#reader.read()).done; this.#onChange()) {
        this.#received += decoder.decode(piece.value, { stream: true });
      }
    } catch {} // A pulled cable ends the stream with an error.
    this.isLost = true;
    this.#onChange();
  }

  write(text) {
    return this.#writer.write(new TextEncoder().encode(text)).catch(() => Promise.reject(new CableFault("cable_pulled")));
  }

  // Returns the text before the marker, and consumes both.
  async readUntil(marker, patienceMs = ANSWER_MS) {
    await this.#waitFor(() => this.#received.includes(marker), patienceMs);
    return this.#take(this.#received.indexOf(marker) + marker.length).slice(0, -marker.length);
  }

  async read(count) {
    await this.#waitFor(() => this.#received.length >= count, ANSWER_MS);
    return this.#take(count);
  }

  async close() {
    await Promise.allSettled([this.#reader.cancel(), this.#writer.abort(), this.#listening]);
    this.#reader.releaseLock();
    this.#writer.releaseLock();
    await this.#port.close().catch(() => {});
  }

  #take(count) {
    const taken = this.#received.slice(0, count);
    this.#received = this.#received.slice(count);
    return taken;
  }

  async #waitFor(hasArrived, patienceMs) {
    let isLate = false;
    const timer = setTimeout(() => ((isLate = true), this.#onChange()), patienceMs);
    while (!hasArrived() && !this.isLost && !isLate) await new Promise((resolve) => (this.#onChange = resolve));
    clearTimeout(timer);
    if (!hasArrived()) throw new CableFault(this.isLost ? "cable_pulled" : "no_answer");
  }
}
