/** The shape of what study/review/showing.py sends. */

/**
 * @typedef {[start: number, end: number]} Token In code points.
 * @typedef {"source" | "target"} Side
 * @typedef {[name: string, label: string]} Named
 *
 * @typedef {object} Card
 * @property {number} number
 * @property {string[]} texts
 * @property {string} [source]
 * @property {string} [before]
 * @property {string} [after]
 * @property {string} [reference]
 * @property {Record<Side, Token[]>} [tokens]
 *
 * @typedef {object} Review
 * @property {"revision" | "preference" | "rating" | "errors"} kind
 * @property {string} html
 * @property {boolean} comments
 * @property {Card[]} cards
 * @property {string[]} [scales]
 * @property {number} [points]
 * @property {[group: string, categories: Named[]][]} [categories]
 * @property {Named[]} [severities]
 *
 * @typedef {{side: Side, start: number, end: number, category: string, severity: string}} Fault
 *
 * @typedef {object} Asking What one kind of review shows and asks on a card.
 * @property {HTMLElement[]} elements They send an `input` event when an answer changes.
 * @property {() => Record<string, unknown>} answers
 * @property {() => boolean} complain Say what is missing, and whether anything is.
 * @property {(digit: number) => void} [press]
 * @property {HTMLElement} [first] What has the focus at the start.
 * @property {() => string} [action] The wording's key for the button that confirms.
 */

export {};
