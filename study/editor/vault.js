/** Unacknowledged events, kept in the browser where they outlive the page. */

import { sleep } from "./dom.js";
import { RETRY_MS } from "./server.js";

/** @typedef {{link: string, load: number, last: number, events: string[]}} Parcel Events as JSON. */
/** @typedef {[link: string, load: number, last: number]} Key */
/** @typedef {{number?: number, keep?: Parcel, release?: [Key, Key]}} Order With neither: list all. */

const SPILL = "tprlab.spill.";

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
  /** @type {Set<Parcel>} What IndexedDB has not yet confirmed. */
  unsure = new Set();
  /** @type {Map<number, (answer: {result?: any, error?: string}) => void>} */
  #waiting = new Map();
  #orders = 0;

  /** @param {Worker} keeper */
  constructor(keeper) {
    this.keeper = keeper;
    keeper.onmessage = ({ data }) => {
      for (const answer of data) {
        this.#waiting.get(answer.number)?.(answer);
        this.#waiting.delete(answer.number);
      }
    };
  }

  static async open() {
    for (;;) {
      const keeper = new Worker(new URL("keeper.js", import.meta.url));
      const heard = await new Promise((resolve) => (keeper.onmessage = keeper.onerror = resolve));
      if (heard instanceof MessageEvent) return new Vault(keeper);
      await sleep(RETRY_MS); // The server went away before it had sent the script.
    }
  }

  /** @param {Parcel} parcel */
  async keep(parcel) {
    this.unsure.add(parcel);
    if (await this.#order({ keep: parcel })) this.unsure.delete(parcel);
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
    const stored = await this.#order({});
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
    this.#order({
      release: [
        [link, load ?? 0, 0],
        [link, load ?? Infinity, last],
      ],
    });
    ifAllowed(() => {
      for (const [name, parcel] of spills()) if (covered(parcel)) localStorage.removeItem(name);
    });
  }

  /** @param {Order} order */
  #order(order) {
    const number = ++this.#orders;
    this.keeper.postMessage({ ...order, number });
    return ifAllowed(async () => {
      const { result, error } = await new Promise((resolve) => this.#waiting.set(number, resolve));
      if (error) throw new Error(error);
      return result;
    });
  }
}

/** @returns {Map<string, Parcel>} */
function spills() {
  const entries = Object.entries(localStorage).filter(([name]) => name.startsWith(SPILL));
  return new Map(entries.map(([name, parcel]) => [name, JSON.parse(parcel)]));
}
