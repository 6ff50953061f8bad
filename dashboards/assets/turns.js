/** Slow drawing waits its turn, so that the page answers meanwhile. */

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {() => unknown} work */
export function inTurn(work) {
  turn = turn
    .then(() => new Promise((resolve) => setTimeout(resolve)))
    .then(work)
    .catch(reportError);
}
