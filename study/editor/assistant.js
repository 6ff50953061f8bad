/** The assistant: questions about the segment or a selection, and rewritings of either. */

import { button, element } from "./dom.js";
import { replacing } from "./fitting.js";
import { announce } from "./frame.js";
import { ask } from "./server.js";
import { form, line, statusLine, tool, written } from "./tool.js";
import { say } from "./words.js";

/** @import { Aids, Tool } from "./aids.js" */

const LONGEST_PROMPT = 2000;
const MOST_EARLIER = 10;
/** A little longer than the server waits for the model. */
const PATIENCE_MS = 130_000;

/**
 * @param {Aids} aids
 * @returns {Tool}
 */
export function assistant(aids) {
  const { draft } = aids.box;
  const input = line("assistant_prompt", LONGEST_PROMPT);
  const [status, about] = [statusLine(), element("p", { class: "about" })];
  const exchanges = element("div", { class: "results" });
  /** @type {[prompt: string, answer: string][]} */
  const earlier = [];
  let busy = false;

  async function send(rewrite = false) {
    const prompt = written(input);
    if (busy || !(prompt || rewrite)) return input.focus();
    const { source, target, range } = aids.selection();
    // Only the translation can be rewritten, whatever is selected in the source.
    const selection = ((!rewrite && source) || target).toWellFormed();
    const { points, text } = draft;
    const body = { translation: text.toWellFormed(), selection, prompt, rewrite };
    const all = { ...aids.asker.place, ...body, earlier: earlier.slice(-MOST_EARLIER) };
    /** @returns {Promise<{text: string}>} */
    const asking = () => ask("assistant", all, undefined, PATIENCE_MS);
    busy = true;
    const question = { text: prompt, detail: { selection, rewrite } };
    const answer = await aids.query("assistant", question, status, asking);
    busy = false;
    if (!answer) return;
    earlier.push([prompt, answer.text]);
    if (written(input) === prompt) input.value = "";

    const fit = () =>
      selection
        ? replacing(draft, points, range, answer.text)
        : { start: 0, end: draft.points.length, text: answer.text };
    const label = say(selection ? "assistant_use_part" : "assistant_use_all");
    const use = rewrite && aids.taker(label, { origin: "assistant", ref: answer.seq }, fit);
    const asked = [rewrite && say("assistant_rewrite"), selection && `“${selection}”`, prompt];
    const exchange = element(
      "div",
      { class: "exchange" },
      element("p", { class: "asked", dir: "auto" }, asked.filter(Boolean).join(" · ")),
      element("p", rewrite ? aids.path.target : { dir: "auto" }, answer.text),
      use,
    );
    exchanges.append(exchange);
    exchanges.scrollTop = exchange.offsetTop - exchanges.offsetTop;
    announce(answer.text);
    if (made.contains(document.activeElement)) aids.reveal();
    if (use && document.activeElement === rewriting) use.focus();
  }

  const rewriting = button(say("assistant_rewrite"), () => send(true), "quiet");
  const prompting = form("assistant_ask", send, [input], rewriting, status);
  const made = tool("assistant", exchanges, about, prompting);
  made.addEventListener("focusin", () => {
    const { source, target } = aids.selection();
    const text = source || target;
    about.textContent = text
      ? say("assistant_about", { text: `\u2068${text}\u2069` })
      : say("assistant_about_all");
  });
  return { element: made, enter: () => input.focus() };
}
