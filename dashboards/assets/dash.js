/** What Dash puts on the page. React sets every text as text, so nothing here is markup. */

export const globals = /** @type {any} */ (window);
export const {
  createElement: element,
  startTransition,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} = globals.React;

/** @param {string} search */
export function go(search) {
  globals.dash_clientside.set_props("address", { search });
}

/**
 * The address of the view that is shown, with some of its parts replaced.
 * @param {Record<string, string | string[]>} changes An empty one is taken out.
 */
export function here(changes) {
  const parts = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    parts.delete(name);
    for (const each of [value].flat()) if (each) parts.append(name, each);
  }
  return `?${parts}`;
}

/**
 * Go to the replay of the segments behind a point or a row.
 * @param {string} point As figures/style.py writes it.
 */
export function replay(point) {
  go(here({ page: "replay", point, show: "", sheet: "" }));
  scrollTo(0, 0);
}
