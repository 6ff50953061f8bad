// The browser's half of tables.py. React sets every text as text, so nothing here is markup.

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} label
 * @property {string | null} unit Null for a column of text.
 * @property {string} help
 * @property {string} link
 * @property {string} sorted
 * @property {(string | number | boolean | null)[]} values
 * @property {string[]} [texts]
 * @property {string[]} [colours]
 */

{
  const page = /** @type {any} */ (window);
  const element = page.React.createElement;

  /** Dash makes a table anew when its rows change, and the reader should keep their place. */
  const scrolled = new Map();

  /** @param {Column} column */
  const heading = (column) => {
    const words = [column.label, column.unit && element("small", null, column.unit)];
    const follow = () => page.dash_clientside.set_props("address", { search: column.link });
    const attributes = {
      scope: "col",
      title: column.help || undefined,
      className: column.unit === null ? undefined : "number",
      "aria-sort": column.sorted || undefined,
      "data-column": column.name,
    };
    const content = column.link ? [element("button", { onClick: follow }, ...words)] : words;
    return element("th", attributes, ...content);
  };

  /**
   * @param {Column} column
   * @param {number} row
   */
  const cell = (column, row) => {
    const value = String(column.values[row] ?? "");
    const text = column.texts?.[row] ?? value;
    const attributes = { "data-column": column.name, "data-value": value };
    if (column.unit !== null) return element("td", { ...attributes, className: "number" }, text);
    const swatch = column.colours && element("i", { style: { background: column.colours[row] } });
    return element("td", { ...attributes, dir: swatch ? undefined : "auto" }, swatch, text);
  };

  /** @param {{name: string, columns: Column[], keys: Record<string, unknown[]>}} props */
  const Table = ({ name, columns, keys }) => {
    const rows = columns[0].values.map((_, row) => {
      const names = Object.entries(keys).map(([key, values]) => [`data-${key}`, values[row] ?? ""]);
      const cells = columns.map((column) => cell(column, row));
      return element("tr", { key: row, ...Object.fromEntries(names) }, ...cells);
    });
    const restore = page.React.useCallback(
      (/** @type {HTMLElement | null} */ box) => {
        if (box && scrolled.has(name)) box.scrollTo(...scrolled.get(name));
      },
      [name],
    );
    /** @param {{currentTarget: HTMLElement}} event */
    const keep = ({ currentTarget: box }) => scrolled.set(name, [box.scrollLeft, box.scrollTop]);
    const head = element("thead", null, element("tr", null, ...columns.map(heading)));
    const table = element("table", { "data-table": name }, head, element("tbody", null, rows));
    return element("div", { className: "table", ref: restore, onScroll: keep }, table);
  };

  page.tprlab = { Table };
}
