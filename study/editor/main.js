/** The participant's page: consent first, and nothing recorded or kept before it. */

import { dress, showEnding } from "./frame.js";
import { forgetLink, join, recruitmentId } from "./joining.js";
import { askConsent } from "./screens.js";
import { Refusal, insist, token } from "./server.js";
import { takePart } from "./session.js";
import { Vault } from "./vault.js";

async function start() {
  /** @type {import("./types.js").Welcome} */
  const welcome = await insist("hello");
  dress(welcome);
  if (location.pathname.endsWith(`/join/${token}`)) return join(welcome);
  if (welcome.status === "withdrawn") {
    (await Vault.open()).release(token);
    forgetLink();
    return showEnding("withdrawn");
  }
  if (!welcome.consented) {
    await askConsent(welcome.consent);
    await insist("consent", { version: welcome.version, recruitment_id: recruitmentId() });
  }
  await takePart(await Vault.open());
}

// A page brought back by the Back button has already closed its visit.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

start().catch((error) => {
  if (error instanceof Refusal && error.reason === "changed") return location.reload();
  showEnding(error instanceof Refusal ? error.reason : "refused");
  if (!(error instanceof Refusal)) throw error;
});
