/** Unacknowledged events, kept in the browser where they outlive the page. */

/** @typedef {{link: string, load: number, last: number, events: string[]}} Parcel Events as JSON. */

const STORE = "parcels";
const SPILL = "tprlab.spill.";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * A browser may refuse storage, or run out of it. The study then goes on from memory.
 * @template T
 * @param {() => T | Promise<T>} use
 */
export async function ifAllowed(use) {
  try {
    return await use();
  } catch (error) {
    console.warn("The browser's storage cannot be used.", error);
    return undefined;
  }
}

export class Vault {
  /** @param {IDBDatabase | undefined} database */
  constructor(database) {
    this.database = database;
    /** @type {Set<Parcel>} What IndexedDB has not yet confirmed. */
    this.unsure = new Set();
  }

  static async open() {
    const database = await ifAllowed(() => {
      const request = indexedDB.open("tprlab");
      request.onupgradeneeded = () =>
        request.result.createObjectStore(STORE, { keyPath: ["link", "load", "last"] });
      return result(request);
    });
    return new Vault(database);
  }

  /** @param {Parcel} parcel */
  keep(parcel) {
    this.unsure.add(parcel);
    ifAllowed(() => {
      const transaction = this.database?.transaction(STORE, "readwrite");
      transaction?.addEventListener("complete", () => this.unsure.delete(parcel));
      transaction?.objectStore(STORE).put(parcel);
      transaction?.commit();
    });
  }

  /** A closing page does not wait for IndexedDB, but localStorage is written at once. */
  spill() {
    for (const parcel of this.unsure) {
      const name = `${SPILL}${parcel.link}.${parcel.load}.${parcel.last}`;
      ifAllowed(() => localStorage.setItem(name, JSON.stringify(parcel)));
    }
  }

  /**
   * What earlier page loads left, oldest first, for any link used in this browser.
   * @returns {Promise<Parcel[]>}
   */
  async leftovers() {
    const stored = await ifAllowed(
      () => this.database && result(this.database.transaction(STORE).objectStore(STORE).getAll()),
    );
    const spilled = await ifAllowed(() => [...spills().values()]);
    const parcels = [...(stored ?? []), ...(spilled ?? [])];
    return parcels.sort((a, b) => a.load - b.load || a.last - b.last);
  }

  /**
   * Let go of a page load's events up to `last` or, without these two, of all the link's events.
   * @param {string} link
   * @param {number} [load]
   * @param {number} [last]
   */
  release(link, load, last = Infinity) {
    /** @param {Parcel} parcel */
    const covered = (parcel) =>
      parcel.link === link && parcel.load === (load ?? parcel.load) && parcel.last <= last;
    for (const parcel of this.unsure) if (covered(parcel)) this.unsure.delete(parcel);
    ifAllowed(() => {
      const range = IDBKeyRange.bound([link, load ?? 0, 0], [link, load ?? Infinity, last]);
      this.database?.transaction(STORE, "readwrite").objectStore(STORE).delete(range);
    });
    ifAllowed(() => {
      for (const [name, parcel] of spills()) if (covered(parcel)) localStorage.removeItem(name);
    });
  }
}

/** @returns {Map<string, Parcel>} */
function spills() {
  const entries = Object.entries(localStorage).filter(([name]) => name.startsWith(SPILL));
  return new Map(entries.map(([name, parcel]) => [name, JSON.parse(parcel)]));
}
