/**
 * A part of the frame whose content the server replaces whole.
 *
 * Dash would make every node of it anew, and then consult each at every change of its store. Here
 * React keeps the nodes, so a figure is only updated, and a reader keeps their place and focus.
 */

import { element, globals } from "./dash.js";

/**
 * @param {any} part A component as Dash writes it, a text, or a list of those.
 * @returns {unknown}
 */
function drawn(part) {
  if (Array.isArray(part)) return element(globals.React.Fragment, null, ...part.map(drawn));
  if (!part?.namespace) return part;
  const { children, ...props } = part.props;
  const plain = part.namespace === "dash_html_components";
  const type = plain ? part.type.toLowerCase() : globals[part.namespace][part.type];
  return element(type, { key: props.name ?? props["data-page"], ...props }, drawn(children));
}

/** @param {{tag: string, id: string, content: unknown}} props */
export function Region({ tag, id, content }) {
  return element(tag, { id }, drawn(content));
}
