// Backs up a real unit's data in IndexedDB, keyed by time, before the page overwrites that data.

const COPIES = "copies";
const MOST_KEPT = 10;

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Runs `work` in a transaction. Resolves with its result after the transaction has reached disk.
async function transact(mode, work) {
  const opening = indexedDB.open("picoteller unit copies");
  opening.onupgradeneeded = () => opening.result.createObjectStore(COPIES);
  const database = await answer(opening);
  try {
    const transaction = database.transaction(COPIES, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(COPIES)), done]))[0];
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
