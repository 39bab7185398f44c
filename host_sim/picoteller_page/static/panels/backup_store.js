// Backs up a real unit's data in IndexedDB, keyed by time, before the page overwrites that data.

import { answer, inTransaction, openDatabase } from "../indexeddb-promises.js";

const COPIES = "copies";
const MOST_KEPT = 10;

async function transact(mode, work) {
  const database = await openDatabase("picoteller unit copies", COPIES);
  try {
    return await inTransaction(database, COPIES, mode, work);
  } finally {
    database.close();
  }
}

export const copyTimes = () => transact("readonly", (copies) => answer(copies.getAllKeys()));

export const readCopy = (time) => transact("readonly", (copies) => answer(copies.get(time)));

export const keepCopy = (text, time) =>
  transact("readwrite", async (copies) => {
    const times = await answer(copies.getAllKeys());
    for (const oldest of times.slice(0, 1 - MOST_KEPT)) copies.delete(oldest);
    copies.put(text, time);
  });
