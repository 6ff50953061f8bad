/** A few fields that change the address. */

import { element, go, here } from "./dash.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {number} [value] Of a field for a number.
 * @property {Record<string, string>} [options] Of a menu: the labels by value.
 */

/** @param {Field} field */
function input({ name, label, value, options }) {
  const choices = Object.entries(options ?? {}).map(([value, text]) =>
    element("option", { value }, text),
  );
  const control = options
    ? element("select", { name }, ...choices)
    : element("input", { name, type: "number", min: 0, step: "any", defaultValue: value });
  return element("label", null, label, control);
}

/** @param {{fields: Field[], button: string, adds: string}} props */
export function Form({ fields, button, adds }) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)].map(([name, value]) => [
      name,
      `${value}`,
    ]);
    if (adds) {
      const added = JSON.stringify(Object.fromEntries(entries.filter(([, value]) => value)));
      go(`${here({})}&${new URLSearchParams({ [adds]: added })}`);
    } else {
      const known = Object.fromEntries(fields.map(({ name, value }) => [name, `${value}`]));
      go(here(Object.fromEntries(entries.filter(([name, value]) => value !== known[name]))));
    }
  };
  // What was typed stays while a running study changes the page, but not at another address.
  const attributes = { key: location.search, onSubmit };
  return element("form", attributes, ...fields.map(input), element("button", null, button));
}
