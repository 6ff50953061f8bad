/** A worker that does the vault's IndexedDB work, which would cost the page more than all else. */

/** @import { Order } from "./vault.js" */

const STORE = "parcels";
/** Each message wakes the page, which waits only for a list. */
const GATHER_MS = 2000;

/** @type {Promise<IDBDatabase>} */
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("tprlab");
  request.onupgradeneeded = () =>
    request.result.createObjectStore(STORE, { keyPath: ["link", "load", "last"] });
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * @param {Order} order
 * @param {IDBObjectStore} store
 */
function request({ keep, release }, store) {
  if (keep) return store.put(keep);
  return release ? store.delete(IDBKeyRange.bound(...release)) : store.getAll();
}

/** @param {Order} order */
async function carryOut(order) {
  const transaction = (await opened).transaction(STORE, "readwrite");
  const made = request(order, transaction.objectStore(STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(made.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {object[]} */
const answers = [];

function answer() {
  if (answers.length) self.postMessage(answers.splice(0));
}

self.onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  const outcome = await carryOut(order).then(
    (result) => ({ result }),
    (error) => ({ error: `${error}` }),
  );
  answers.push({ number: order.number, ...outcome });
  if (!order.keep && !order.release) answer();
  else if (answers.length === 1) setTimeout(answer, GATHER_MS);
};
self.postMessage("ready");
