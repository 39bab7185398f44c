// Wraps IndexedDB's events in promises. Each of the page's databases has one object store.

export const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export function openDatabase(name, storeName) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(storeName);
  return answer(request);
}

// Runs `work` in a transaction. Resolves with its result after the transaction has reached disk.
export async function inTransaction(database, storeName, mode, work) {
  const transaction = database.transaction(storeName, mode, { durability: "strict" });
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(transaction.objectStore(storeName)), done]))[0];
}
