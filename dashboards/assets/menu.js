/** A choice among many addresses. */

import { element, go } from "./dash.js";

/** @param {{label: string, links: string[], texts: string[], chosen: number}} props */
export function Menu({ label, links, texts, chosen }) {
  /** @param {{target: HTMLSelectElement}} event */
  const onChange = ({ target }) => go(links[target.selectedIndex]);
  const options = texts.map((text, place) => element("option", { key: place, value: place }, text));
  return element("select", { "aria-label": label, value: chosen, onChange }, options);
}
