/** The open link, which hands out a private one. */

import { element } from "./dom.js";
import { showEnding } from "./frame.js";
import { askConsent, sheet } from "./screens.js";
import { insist, token } from "./server.js";
import { ifAllowed } from "./vault.js";
import { say } from "./words.js";

/** @import { Welcome } from "./types.js" */

const REMEMBERED = "tprlab.joined.";

/** @param {string} name */
function parameter(name) {
  const value = new URLSearchParams(location.search).get(name)?.trim().slice(0, 200);
  // In its own preview, a platform leaves its placeholder unfilled.
  return value && !value.includes("{{") ? value : undefined;
}

export function recruitmentId() {
  return parameter("PROLIFIC_PID") ?? parameter("id");
}

/** @param {Welcome} welcome */
export async function join(welcome) {
  const recruited = recruitmentId();
  const memory = `${REMEMBERED}${token}.${recruited ?? ""}`;
  const earlier = await ifAllowed(() => localStorage.getItem(memory));
  if (earlier) {
    // In a lab, the next person at the same computer is someone else.
    const question = [element("p", { class: "lead" }, say("started_here"))];
    if (recruited || (await sheet(question, ["go_on", "new_here"]).chosen) === "go_on") {
      return location.replace(`../p/${earlier}`);
    }
  }
  const submission = recruited && parameter("SESSION_ID");
  if (welcome.status === "full" && !submission) return showEnding("full");

  await askConsent(welcome.consent);
  // Prolific's session id is known to its participant alone, and finds them on any device.
  const known = submission && submission.length >= 16 && `${recruited}/${submission}`;
  const claim = known || crypto.getRandomValues(new Uint32Array(8)).join("-");
  const consent = { version: welcome.version, claim, recruitment_id: recruited };
  const { token: own } = await insist("consent", consent);
  await ifAllowed(() => localStorage.setItem(memory, own));
  location.replace(`../p/${own}`);
}

/** Once a participant is done, the open link no longer leads to their page. */
export function forgetLink() {
  ifAllowed(() => {
    for (const [name, link] of Object.entries(localStorage)) {
      if (name.startsWith(REMEMBERED) && link === token) localStorage.removeItem(name);
    }
  });
}
