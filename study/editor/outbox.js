/** Sends events in numbered batches, and lets go of none until the server has committed it. */

import { showTrouble } from "./frame.js";
import { RETRY_MS, Refusal, ask, insist, token } from "./server.js";

/** @import { Parcel, Vault } from "./vault.js" */

/** Meanwhile the events are safe in the vault. A request costs the page more than a key does. */
const GATHER_MS = 1000;
const HEARTBEAT_MS = 4000;
/** Characters: within a beacon's 64 kB in any script, and quick on a poor connection. */
const BATCH_SIZE = 30_000;

/**
 * The first events that fit one batch, and at least one.
 * @param {string[]} events
 */
function firstBatch(events) {
  let size = 0;
  const end = events.findIndex((event) => (size += event.length) > BATCH_SIZE);
  return events.slice(0, end < 0 ? undefined : Math.max(end, 1));
}

/**
 * @param {number} load
 * @param {string[]} events
 */
function body(load, events) {
  return `{"load":${load},"events":[${events.join()}]}`;
}

/**
 * @param {Vault} vault
 * @param {Parcel[]} parcels Of one link, oldest first.
 * @param {(batch: string) => Promise<unknown>} send
 */
async function deliver(vault, parcels, send) {
  for (const [load, some] of Map.groupBy(parcels, (parcel) => parcel.load)) {
    // A parcel can be both in IndexedDB and spilled, and the server stores it once.
    const events = some.flatMap((parcel) => parcel.events);
    while (events.length) await send(body(load, events.splice(0, firstBatch(events).length)));
    vault.release(some[0].link, load, some[some.length - 1].last);
  }
}

/**
 * Send what earlier page loads left. This link's events must arrive before it can resume; those of
 * someone who used the same computer before are tried once.
 * @param {Vault} vault
 */
export async function sendLeftovers(vault) {
  for (const [link, parcels] of Map.groupBy(await vault.leftovers(), (parcel) => parcel.link)) {
    if (link === token) {
      await deliver(vault, parcels, (batch) => insist("events", batch));
    } else {
      deliver(vault, parcels, (batch) => ask("events", batch, link)).catch((refusal) => {
        if (refusal.reason === "withdrawn") vault.release(link);
      });
    }
  }
}

export class Outbox {
  /** @type {string[]} Unacknowledged events as JSON. */
  #unsent = [];
  /** @type {string[]} Those of them not yet handed to the vault. */
  #fresh = [];
  #last = 0;
  #sending = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {{seq: number, resolve: (value: void) => void}[]} */
  #waiting = [];
  #withdrawn = false;

  /**
   * @param {Vault} vault
   * @param {number} load
   * @param {(reason: "replaced" | "withdrawn") => void} stop Called when this page may not go on.
   */
  constructor(vault, load, stop) {
    this.vault = vault;
    this.load = load;
    this.stop = stop;
    // Without events to send, a page would never hear that another device has taken over.
    setInterval(() => this.send(), HEARTBEAT_MS);
    window.addEventListener("online", () => this.send());
    window.addEventListener("focus", () => this.send());
  }

  /**
   * @param {number} seq
   * @param {string} event
   */
  add(seq, event) {
    if (this.#withdrawn) return;
    this.#last = seq;
    this.#unsent.push(event);
    if (this.#fresh.push(event) === 1) setTimeout(() => this.#secure());
    this.#timer ??= setTimeout(() => this.send(), GATHER_MS);
  }

  /**
   * Resolves when all that was recorded so far is stored.
   * @returns {Promise<void>}
   */
  stored() {
    if (!this.#unsent.length) return Promise.resolve();
    this.send();
    return new Promise((resolve) => this.#waiting.push({ seq: this.#last, resolve }));
  }

  /** The last chance, as the page closes or is hidden, after which it may be killed. */
  rescue() {
    this.#secure();
    this.vault.spill();
    if (this.#unsent.length) {
      navigator.sendBeacon(`${token}/events`, body(this.load, firstBatch(this.#unsent)));
    }
  }

  /** Erase what the browser still has of a participant who withdrew. */
  discard() {
    this.#withdrawn = true;
    this.#unsent = [];
    this.#fresh = [];
    this.vault.release(token);
  }

  async send() {
    if (this.#sending || this.#withdrawn) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    let pause = GATHER_MS;
    try {
      const batch = firstBatch(this.#unsent);
      const backlog = batch.length < this.#unsent.length;
      const { stored, current } = await ask("events", body(this.load, batch));
      if (batch.length) this.#acknowledge(batch.length, stored);
      showTrouble(null);
      if (!current) this.stop("replaced");
      if (backlog || this.#waiting.length) pause = 0;
    } catch (error) {
      const reason = error instanceof Refusal ? error.reason : "offline";
      if (reason === "withdrawn") this.stop(reason);
      else showTrouble(reason === "too_fast" ? "offline" : reason);
      pause = RETRY_MS;
    }
    this.#sending = false;
    this.#timer = this.#unsent.length ? setTimeout(() => this.send(), pause) : undefined;
  }

  /**
   * @param {number} count
   * @param {number} stored
   */
  #acknowledge(count, stored) {
    if (stored !== this.#last - this.#unsent.length + count) throw new Refusal("offline");
    this.#unsent.splice(0, count);
    this.#secure();
    this.vault.release(token, this.load, stored);
    for (const { seq, resolve } of this.#waiting) if (seq <= stored) resolve();
    this.#waiting = this.#waiting.filter(({ seq }) => seq > stored);
  }

  #secure() {
    if (!this.#fresh.length) return;
    this.vault.keep({ link: token, load: this.load, last: this.#last, events: this.#fresh });
    this.#fresh = [];
  }
}
