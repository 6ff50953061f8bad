/** Building elements. Strings become text nodes, so nobody's text is ever read as markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} [attributes]
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * As `replaceChildren`, but where only texts differ, which is at most keys, the nodes stay.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function refill(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    if (typeof child === "string" && node instanceof Text) {
      if (node.data !== child) node.data = child;
    } else if (!node || node !== child) return parent.replaceChildren(...children);
    node = node.nextSibling;
  }
  if (node) parent.replaceChildren(...children);
}

/**
 * The researcher's Markdown, which the server rendered with raw HTML switched off.
 * @param {string} html
 */
export function prose(html) {
  const made = element("div", { class: "prose", dir: "auto" });
  made.innerHTML = html;
  return made;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} action
 * @param {"primary" | "quiet" | "link"} [look]
 */
export function button(label, action, look = "primary") {
  const made = element("button", { type: "button", class: look }, label);
  made.addEventListener("click", (event) => {
    // The second half of a double click would land on whatever the first half brought up.
    if (event.detail <= 1) action(event);
  });
  return made;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
