// Keeps the game in one IndexedDB record, so a save is atomic. A write resolves once it is on disk.

import { answer, inTransaction, openDatabase } from "../indexeddb-promises.js";

const GAME = "game";
// The name includes the site's folder, so that two sites on one host keep separate games.
const NAME = `picoteller ${new URL(".", location.href).pathname}`;

// Thrown by `write` if another tab has saved the game since this tab last read or wrote it.
export class Overtaken extends Error {}

export class Store {
  #database = null;
  #revision = null;
  #tabs = new BroadcastChannel(NAME);

  constructor(onOthersSave) {
    this.#tabs.onmessage = onOthersSave;
  }

  // Returns the saved game: the simulated unit's files by path, each in base64.
  async read() {
    const record = await this.#transact("readonly", (games) => answer(games.get(GAME)));
    this.#revision = record?.revision;
    return record?.files ?? {};
  }

  // Checks whether another tab has saved, since a suspended tab misses the broadcast of each save.
  async isBehind() {
    return this.#transact("readonly", async (games) => this.#isOthers(await answer(games.get(GAME))));
  }

  // "Load game" backs up the game that it replaces, with the time as its key. Returns those times.
  replacedTimes() {
    return this.#transact("readonly", (games) => answer(games.getAllKeys(IDBKeyRange.upperBound(Infinity))));
  }

  replacedGame(time) {
    return this.#transact("readonly", (games) => answer(games.get(time)));
  }

  async write(files, replaced) {
    const revision = crypto.getRandomValues(new Uint32Array(2)).join();
    await this.#transact("readwrite", async (games) => {
      if (this.#isOthers(await answer(games.get(GAME)))) throw new Overtaken();
      games.put({ version: 1, revision, files }, GAME);
      for (const [time, text] of replaced) games.put(text, time);
    });
    this.#revision = revision;
    this.#tabs.postMessage(revision);
  }

  // Whether another tab wrote this record. There is no record if the browser cleared its storage.
  #isOthers(record) {
    return Boolean(record) && record.revision !== this.#revision;
  }

  async #transact(mode, work) {
    try {
      this.#database ??= await this.#open();
      return await inTransaction(this.#database, GAME, mode, work);
    } catch (error) {
      this.#close();
      throw error;
    }
  }

  async #open() {
    const database = await openDatabase(NAME, GAME);
    database.onclose = database.onversionchange = () => this.#close();
    return database;
  }

  #close() {
    this.#database?.close();
    this.#database = null;
  }
}
