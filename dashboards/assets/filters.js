/** Keeps the filters' menus and the address alike, whichever of them changes. */

import { globals, go, here } from "./dash.js";

/**
 * @param {string} search
 * @param {...any} rest Each filter's values, and then the key of the data set that is shown.
 */
export function keepFiltersInAddress(search, ...rest) {
  const { callback_context: context, no_update } = globals.dash_clientside;
  /** @type {{id: string, value: string[]}[]} */
  const filters = context.inputs_list.slice(1);
  if (!filters.some(({ id }) => id === context.triggered_id)) {
    return filters.map(({ id }) => new URLSearchParams(search).getAll(id));
  }
  const chosen = Object.fromEntries(filters.map(({ id, value }) => [id, value]));
  go(here({ ...chosen, data: rest.at(-1), sheet: "" }));
  return no_update;
}
