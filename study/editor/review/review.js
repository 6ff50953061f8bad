/** A review: wait for the texts, brief the reviewer, and open their cards one after another. */

import { element, prose, sleep } from "../dom.js";
import { Draft } from "../draft.js";
import { show } from "../frame.js";
import { confirmKeys, hintList } from "../hints.js";
import { Row } from "../row.js";
import { awaitStorage, sheet } from "../screens.js";
import { insist } from "../server.js";
import { Visit } from "../visit.js";
import { say, sayLanguages } from "../words.js";
import { judge, keyHints } from "./judging.js";
import { surroundings } from "./passages.js";

/** @import { Recorder } from "../recorder.js" */
/** @import { Path, Place, Settings } from "../types.js" */
/** @import { Card, Review } from "./types.js" */

/** @typedef {{path: Path, place: Place, recorder: Recorder}} Session */

const ASK_AGAIN_MS = 5_000;

/**
 * @param {Session} session
 * @param {Settings} settings Of a plain box, for revising in.
 */
export async function runReview(session, settings) {
  const { path, place } = session;
  const review = await awaitCards(session.recorder);
  const { cards, kind } = review;
  const isDone = (/** @type {Card} */ { number }) =>
    place.submitted.includes(number) || typeof place.drafts[number]?.confirmed === "string";
  let index = cards.findIndex(({ number }) => number === place.open_segment);
  if (index < 0) index = cards.findIndex((card) => !isDone(card));
  if (index < 0) return;
  if (!Object.keys(place.drafts).length) await brief(review);

  const count = element("span", { class: "count" });
  const title = element("h1", {}, `${say("review")} · ${sayLanguages(path)}`);
  const head = element("div", { class: "task-head" }, title, count);
  /** @type {Map<Card, Draft>} */
  const drafts = new Map();
  while (index < cards.length) {
    const [card, earlier] = [cards[index], cards[index - 1]];
    count.textContent = say("review_count", { number: index + 1, total: cards.length });
    const screen = element("section", { class: `task review ${kind}` }, head);
    show(screen);
    if (kind === "revision") {
      const draft = drafts.get(card) ?? new Draft(card.texts[0], [], place.drafts[card.number]);
      drafts.set(card, draft);
      index += await revise(screen, card, draft, earlier, { ...session, settings });
    } else {
      index += await judge(screen, card, review, Boolean(earlier), session);
    }
  }
}

/**
 * @param {Recorder} recorder
 * @returns {Promise<Review>}
 */
async function awaitCards({ outbox, step }) {
  // The server deals only to someone who it knows has come this far.
  await awaitStorage(outbox);
  let review = await insist("review", { step });
  if (review.waiting) {
    const link = element("p", { class: "own-link", dir: "ltr" }, location.href);
    sheet([element("h1", {}, say("review")), element("p", {}, say("review_waiting")), link], []);
  }
  while (review.waiting) {
    await sleep(ASK_AGAIN_MS);
    review = await insist("review", { step });
  }
  return review;
}

/** @param {Review} review */
async function brief(review) {
  const content = [
    element("h1", {}, say("review")),
    review.html ? prose(review.html) : element("p", {}, say(`brief_${review.kind}`)),
    element("p", {}, say("brief_review", { total: review.cards.length })),
    hintList([...keyHints(review), [confirmKeys(), "confirm"]]),
  ];
  await sheet(content, ["start"]).chosen;
}

/**
 * @param {HTMLElement} screen
 * @param {Card} card
 * @param {Draft} draft
 * @param {Card | undefined} earlier
 * @param {Session & {settings: Settings}} session
 * @returns {Promise<number>} 1 to go on, or -1 to go back.
 */
function revise(screen, card, draft, earlier, { path, recorder, settings }) {
  const row = new Row(card.number, card.source ?? "", path);
  const more = surroundings(card, path);
  screen.append(element("ol", { class: "rows" }, row.element));
  if (more.length) screen.append(element("div", { class: "beside-box" }, ...more));
  return new Promise((resolve) => {
    new Visit(row, draft, {
      path,
      recorder,
      settings,
      neighbour: (direction) => (direction < 0 ? earlier?.number : undefined),
      ended: (next) => resolve(next === undefined ? 1 : -1),
    });
  });
}
