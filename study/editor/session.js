/** One page load of a participant who has consented: their steps, from where they left off. */

import { button, element, part, prose } from "./dom.js";
import { askForm } from "./form.js";
import { showEnding, showProgress } from "./frame.js";
import { forgetLink } from "./joining.js";
import { Outbox, sendLeftovers } from "./outbox.js";
import { Recorder } from "./recorder.js";
import { runReview } from "./review/review.js";
import * as screens from "./screens.js";
import { insist, token } from "./server.js";
import { TaskScreen } from "./task.js";
import { offerWithdrawal } from "./withdrawal.js";
import { say, sayLanguages } from "./words.js";

/** @import { Path, Place, Settings, Stage } from "./types.js" */
/** @import { Vault } from "./vault.js" */

/** @type {Settings} */
const PLAIN_BOX = {
  context: "none",
  go_back: false,
  outside_resources: false,
  spellcheck: false,
  start: "empty",
  own_edits: false,
  display: "none",
  tab: "accepts",
  alternatives: 1,
  rejection: false,
  confidence: false,
  delay_ms: 0,
  pick_revise: false,
  suggest_picks: false,
  in_box: false,
  opens_rewritten: false,
  learns: false,
};

/** @param {Vault} vault */
export async function takePart(vault) {
  await sendLeftovers(vault);
  /** @type {Path} */
  const path = await insist("resume");
  const outbox = new Outbox(vault, path.load, stop);
  const recorder = new Recorder(outbox);

  /** @param {"replaced" | "withdrawn"} reason */
  function stop(reason) {
    if (reason === "withdrawn") {
      recorder.stopped = true;
      outbox.discard();
      forgetLink();
      showEnding(reason);
    } else if (!recorder.stopped) {
      // Outside the visit, which then ends with the last thing done here.
      recorder.segment = recorder.visit = undefined;
      recorder.record("notice", { origin: reason });
      recorder.stopped = true;
      showEnding(
        reason,
        button(say("continue_here"), () => location.reload()),
      );
    }
  }

  const tabs = new BroadcastChannel(token);
  tabs.onmessage = ({ data: load }) => load > path.load && stop("replaced");
  tabs.postMessage(path.load);
  const code = element("span", {}, say("your_code", { code: path.participant }));
  part("footer").replaceChildren(code, ...offerWithdrawal(() => stop("withdrawn")));

  if (path.stages.length) {
    const detail = { browser: navigator.userAgent, width: innerWidth, height: innerHeight };
    recorder.record("load", { detail });
  }
  for (const [index, stage] of path.stages.entries()) {
    const place = index === 0 ? path.place : emptyPlace();
    recorder.step = path.step + index;
    showProgress(recorder.step, path.steps);
    recorder.record("begin");
    await run(stage, { path, place, recorder });
    recorder.record("finish");
    outbox.send();
    if (stage.kind === "sitting") {
      // The server held back the next sitting's texts until now.
      await screens.awaitStorage(outbox);
      return location.reload();
    }
  }
  recorder.stopped = true;
  await screens.awaitStorage(outbox);
  showProgress(1, 1);
  forgetLink();
  await screens.thank(path);
}

/** @returns {Place} */
function emptyPlace() {
  return { drafts: {}, open_segment: null, answers: {}, submitted: [], began: null };
}

/**
 * @param {Stage} stage
 * @param {{path: Path, place: Place, recorder: Recorder}} session
 */
async function run(stage, session) {
  const { path, place, recorder } = session;
  switch (stage.kind) {
    case "page":
      return screens.sheet([prose(stage.html)]).chosen;
    case "briefing":
      return screens.brief(stage);
    case "form":
      return place.submitted.length || askForm(stage.form, place.answers[0] ?? {}, recorder);
    case "break": {
      const began = Math.min(place.began ?? Infinity, Date.now());
      return screens.takeBreak(began + stage.wait_s * 1000);
    }
    case "sitting":
      return screens.awaitSitting(recorder.outbox);
    case "review":
      return runReview(session, PLAIN_BOX);
    case "typing": {
      if (!place.drafts[1]) await screens.briefTyping();
      const segments = [{ number: 1, start: "", marks: [], source_marks: [] }];
      const text = { heading: say("typing"), sources: [stage.text], translations: {} };
      const inTarget = { ...session, path: { ...path, source: path.target } };
      return new TaskScreen({ settings: PLAIN_BOX, segments }, text, inTarget).run();
    }
    case "task": {
      const text = {
        heading: `${say(stage.practice ? "practice" : "task")} · ${sayLanguages(path)}`,
        sources: path.documents[stage.document],
        translations: (path.place.translations[stage.document] ??= {}),
      };
      return new TaskScreen(stage, text, session).run();
    }
  }
}
