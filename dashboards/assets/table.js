/** The browser's half of tables.py. */

import { element, go, replay, startTransition, useEffect, useRef, useState } from "./dash.js";
import { actionButton } from "./managing.js";
import { inTurn } from "./turns.js";

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} label
 * @property {string | null} unit Null for a column of text.
 * @property {"plain" | "marked" | "replay" | "link" | "actions" | "progress"} kind
 * @property {string} help
 * @property {string} link
 * @property {string} sorted
 * @property {any[]} values
 * @property {string[]} [texts]
 * @property {string[]} [colours]
 */

/** More than its box shows. The rest follow once the page's figures are drawn. */
const FIRST_ROWS = 50;

/** @type {Record<string, (value: any) => unknown[]>} */
const CONTENTS = {
  /** @param {[string, string][]} runs */
  marked: (runs) =>
    runs.map(([text, mark]) => (mark ? element("span", { className: mark }, text) : text)),
  replay: (point) => [element("button", { onClick: () => replay(point) }, "Replay")],
  /** @param {[string, string] | null} link */
  link: (link) => (link ? [element("button", { onClick: () => go(link[1]) }, link[0])] : []),
  actions: (actions) => actions.map(actionButton),
  /** @param {[number, number]} counts */
  progress: ([value, max]) =>
    max ? [element("progress", { value, max, "aria-hidden": true }), `${value} of ${max}`] : [],
};

/** @param {Column} column */
function heading(column) {
  const words = [column.label, column.unit && element("small", null, column.unit)];
  const attributes = {
    scope: "col",
    title: column.help || undefined,
    className: column.unit === null ? undefined : "number",
    "aria-sort": column.sorted || undefined,
    "data-column": column.name,
    style: column.label.length > 24 ? { minWidth: `${column.label.length / 2.2}ch` } : undefined,
  };
  const sorting = element("button", { onClick: () => go(column.link) }, ...words);
  return element("th", attributes, ...(column.link ? [sorting] : words));
}

/**
 * @param {Column} column
 * @param {number} row
 */
function cell(column, row) {
  const given = column.values[row];
  if (column.kind !== "plain") {
    const dir = column.kind === "marked" ? "auto" : undefined;
    const attributes = { "data-column": column.name, className: column.kind, dir };
    return element("td", attributes, ...CONTENTS[column.kind](given));
  }
  const value = String(given ?? "");
  const text = column.texts?.[row] ?? value;
  const attributes = { "data-column": column.name, "data-value": value };
  if (column.unit !== null) return element("td", { ...attributes, className: "number" }, text);
  const colour = column.colours?.[row];
  const swatch = colour && element("i", { style: { background: colour } });
  return element("td", { ...attributes, dir: swatch ? undefined : "auto" }, swatch, text);
}

/** @param {{name: string, columns: Column[], keys: Record<string, unknown[]>}} props */
export function Table({ name, columns, keys }) {
  const [filled, fill] = useState(null);
  const box = useRef(null);
  const scrolled = box.current?.scrollTop > 0;
  const whole = filled === columns || columns[0].values.length <= FIRST_ROWS || scrolled;
  useEffect(() => {
    if (!whole) inTurn(() => inTurn(() => startTransition(() => fill(columns))));
  }, [columns]);
  const rows = columns[0].values.slice(0, whole ? undefined : FIRST_ROWS).map((_, row) => {
    const names = Object.entries(keys).map(([key, values]) => [`data-${key}`, values[row] ?? ""]);
    const cells = columns.map((column) => cell(column, row));
    return element("tr", { key: row, ...Object.fromEntries(names) }, ...cells);
  });
  const head = element("thead", null, element("tr", null, ...columns.map(heading)));
  const table = element(
    "table",
    { "data-table": name, "aria-busy": !whole },
    head,
    element("tbody", null, rows),
  );
  return element("div", { className: "table", ref: box }, table);
}
