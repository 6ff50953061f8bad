/** The participant's own way to withdraw. It cannot be undone, so it takes three steps. */

import { button, element } from "./dom.js";
import { Refusal, insist } from "./server.js";
import { say } from "./words.js";

/**
 * @param {() => void} withdrawn
 * @returns {HTMLElement[]} A link, and the dialog that it opens.
 */
export function offerWithdrawal(withdrawn) {
  const understood = element("input", { type: "checkbox" });
  const keep = button(say("withdraw_cancel"), () => dialog.close());
  const erase = button(say("withdraw_confirm"), withdraw, "quiet");
  const dialog = element(
    "dialog",
    { "aria-labelledby": "withdraw" },
    element("h2", { id: "withdraw" }, say("withdraw")),
    element("p", {}, say("withdraw_text")),
    element("label", {}, understood, say("withdraw_understood")),
    element("div", { class: "actions" }, keep, erase),
  );
  understood.addEventListener("input", () => (erase.disabled = !understood.checked));

  async function withdraw() {
    erase.disabled = keep.disabled = true;
    try {
      await insist("withdraw");
    } catch (error) {
      // The first try may have worked without its answer arriving.
      if (!(error instanceof Refusal && error.reason === "withdrawn")) throw error;
    }
    withdrawn();
  }

  function open() {
    understood.checked = false;
    erase.disabled = true;
    dialog.showModal();
    keep.focus();
  }

  return [button(say("withdraw"), open, "link"), dialog];
}
