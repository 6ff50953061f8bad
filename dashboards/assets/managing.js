/** The Monitor's buttons. Their dialog stands outside the page, which is drawn anew as it runs. */

import { element } from "./dash.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} [link] To copy.
 * @property {string} [question] To confirm, before the request is sent.
 * @property {object} [request]
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @param {(Node | string)[]} content
 * @param {string[]} choices The first is the harmless one, and has the focus.
 * @returns {Promise<string | undefined>} The one chosen. Escape chooses none, and nothing follows.
 */
function ask(content, choices) {
  const buttons = choices.map((value, place) =>
    make("button", { value, autofocus: !place }, value),
  );
  const form = make("form", { method: "dialog" }, ...content, make("menu", {}, ...buttons));
  const dialog = make("dialog", {}, form);
  document.body.append(dialog);
  dialog.showModal();
  dialog.addEventListener("close", () => dialog.remove());
  return new Promise((resolve) => {
    form.addEventListener("submit", ({ submitter }) => resolve(submitter?.textContent));
  });
}

/** @param {string} link */
function copy(link) {
  const field = make("input", { value: link, readOnly: true, ariaLabel: "Link" });
  const message = make("p", {});
  ask([message, field], ["Close"]);
  field.select();
  // A lab's plain-HTTP address has no navigator.clipboard.
  message.append(document.execCommand("copy") ? "The link is copied." : "Copy this link:");
}

/** @param {Action} action */
async function request({ label, question = "", request }) {
  if ((await ask([make("p", {}, question)], ["Cancel", label])) !== label) return;
  const message = make("p", { role: "status" }, "Working…");
  ask([message], ["Close"]);
  const headers = { "Content-Type": "application/json" };
  message.textContent = await fetch("manage", {
    method: "POST",
    headers,
    body: JSON.stringify(request),
  })
    .then((response) => response.text())
    .catch(
      () => "The dashboard did not answer. Start it again, and check the participant's status.",
    );
}

/** @param {Action} action */
export function actionButton(action) {
  const onClick = () => (action.link ? copy(action.link) : request(action));
  return element("button", { onClick }, action.label);
}
