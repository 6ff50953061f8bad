/** The steps that are a sheet to read and a button. */

import { button, element, prose, sleep } from "./dom.js";
import { show } from "./frame.js";
import { allHints, hintList } from "./hints.js";
import { insist } from "./server.js";
import { say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Briefing, Path } from "./types.js" */

/** @param {string} key */
const heading = (key) => element("h1", {}, say(key));
/** @param {string} key */
const paragraph = (key) => element("p", {}, say(key));

/**
 * Show a sheet with a button for each choice, of which the first is the usual one.
 * @param {(HTMLElement | false)[]} content
 * @param {string[]} choices Keys of the wording.
 */
export function sheet(content, choices = ["continue"]) {
  /** @type {PromiseWithResolvers<string>} */
  const { promise: chosen, resolve } = Promise.withResolvers();
  const buttons = choices.map((key, n) =>
    button(say(key), () => resolve(key), n ? "quiet" : "primary"),
  );
  const actions = element("div", { class: "actions" }, ...buttons);
  show(element("section", { class: "sheet" }, ...content, actions));
  return { chosen, buttons };
}

/** @param {string} html */
export async function askConsent(html) {
  while ((await sheet([prose(html)], ["agree", "decline"]).chosen) === "decline") {
    await sheet([paragraph("declined")], ["back"]).chosen;
  }
}

/** @param {Briefing} briefing */
export async function brief({ settings, practice, html, matches }) {
  let kind = settings.start === "mt" ? "brief_post_edit" : "brief_scratch";
  if (settings.start === "mt" && matches) kind = "brief_from_match";
  if (settings.display !== "none") kind = settings.in_box ? "brief_in_box" : "brief_suggestions";
  if (settings.pick_revise) kind = "brief_pick_revise";
  const only = settings.aids ? "brief_only_aids" : "brief_no_resources";
  const content = [
    heading(practice ? "practice" : "next_task"),
    practice && paragraph("brief_practice"),
    html ? prose(html) : paragraph(kind),
    matches && paragraph("brief_match"),
    settings.aids?.names.includes("terms") === true && paragraph("brief_terms"),
    settings.aids !== undefined && paragraph("brief_aids"),
    settings.pick_revise && settings.suggest_picks && paragraph("brief_suggested_pick"),
    settings.confidence && paragraph("brief_confidence"),
    paragraph(settings.outside_resources ? "brief_resources" : only),
    !settings.go_back && paragraph("brief_no_way_back"),
    hintList(allHints(settings)),
  ];
  await sheet(content, ["start"]).chosen;
}

export async function briefTyping() {
  await sheet([heading("typing"), paragraph("brief_typing")], ["start"]).chosen;
}

/** @param {number} until On the wall clock. */
export async function takeBreak(until) {
  const left = element("p", { class: "lead", role: "timer" });
  const { chosen, buttons } = sheet([heading("break"), paragraph("break_text"), left]);
  buttons[0].disabled = true;
  for (let ms = until - Date.now(); ms > 0; ms = until - Date.now()) {
    const seconds = Math.ceil(ms / 1000);
    const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    left.textContent = say("break_left", { time });
    await sleep(Math.min(ms, 250));
  }
  left.remove();
  buttons[0].disabled = false;
  await chosen;
}

/**
 * Keep the participant here until every event is on the server's disk.
 * @param {Outbox} outbox
 */
export async function awaitStorage(outbox) {
  const warn = (/** @type {Event} */ event) => event.preventDefault();
  window.addEventListener("beforeunload", warn);
  sheet([element("p", { class: "lead" }, say("saving"))], []);
  await outbox.stored();
  window.removeEventListener("beforeunload", warn);
}

/** @param {Outbox} outbox */
export async function awaitSitting(outbox) {
  await awaitStorage(outbox);
  /** @type {{wait_s: number}} */
  let { wait_s: seconds } = await insist("sitting");
  if (seconds > 0) {
    const opens = new Date(Date.now() + seconds * 1000 + 59_999);
    const time = opens.toLocaleString(document.documentElement.lang, {
      dateStyle: "full",
      timeStyle: "short",
    });
    const link = element("p", { class: "own-link", dir: "ltr" }, location.href);
    sheet([heading("sitting_over"), element("p", {}, say("sitting_opens", { time })), link], []);
  }
  while (seconds > 0) {
    await sleep(Math.min(seconds, 60) * 1000);
    ({ wait_s: seconds } = await insist("sitting"));
  }
  await sheet([heading("sitting_ready"), paragraph("sitting_ready_text")]).chosen;
}

/** @param {Path} path */
export async function thank({ debriefing, completion_url: completion }) {
  const content = [heading("finished"), paragraph("finished_text"), prose(debriefing)];
  const { chosen } = sheet(content, completion ? ["complete"] : []);
  if (!completion) return;
  if (debriefing) await chosen;
  location.assign(completion);
}
