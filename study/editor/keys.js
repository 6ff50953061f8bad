/** What a key press is for, and what caused an edit. docs/events.md lists the answers. */

export const APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|OS|Super|Hyper|Fn|\w+Lock|Compose)$/;
const NAVIGATION = /^(Arrow\w+|Home|End|Page(Up|Down)|Tab)$/;
const ERASE = /^(Backspace|Delete)$/;
/** Named keys are written like `Escape` or `F5`; all others produce their own text. */
const NAMED = /^[A-Z][A-Za-z0-9]+$/;
const IME_KEY_CODE = 229;

/** @type {Record<string, string>} */
const ORIGINS = {
  insertFromPaste: "paste",
  insertFromPasteAsQuotation: "paste",
  insertFromYank: "paste",
  deleteByCut: "cut",
  deleteByDrag: "drag",
  insertFromDrop: "drop",
  historyUndo: "undo",
  historyRedo: "redo",
  insertReplacementText: "replace",
  insertTranspose: "replace",
};

const graphemes = new Intl.Segmenter();

/** @param {KeyboardEvent} event */
export function roleOf(event) {
  const { key } = event;
  if (MODIFIER.test(key)) return "modifier";
  if (key === "Unidentified" && !event.code && navigator.maxTouchPoints > 0) return "unknown";
  if (event.isComposing || ["Dead", "Process", "Unidentified"].includes(key)) return "composition";
  if (ERASE.test(key)) return "erase";
  // Safari ends a composition before it reports the key that ended it.
  if (event.keyCode === IME_KEY_CODE && !key.startsWith("Arrow")) return "composition";
  // Firefox can send an emoji as two keys, of which only the second should count.
  if (/^[\ud800-\udbff]$/.test(key)) return "composition";
  if (NAVIGATION.test(key)) return "navigation";
  if (key === "Enter" && event.shiftKey) return "text";
  // Windows reports AltGr as Ctrl with Alt, and on a Mac Alt alone types characters.
  const altGr = event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey);
  const shortcut = event.metaKey || (!altGr && (event.ctrlKey || (event.altKey && !APPLE)));
  return shortcut || NAMED.test(key) ? "command" : "text";
}

/**
 * The press as offers name it, such as `Tab` or `Alt+2`. On a Mac, Command stands for Control, and
 * Control for Alt before a digit.
 * @param {KeyboardEvent} event
 * @param {string[]} modifiers
 */
export function nameOf(event, modifiers) {
  if (!modifiers.length) return event.key;
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  const chosen = APPLE ? event.ctrlKey && !event.altKey : event.altKey && !event.ctrlKey;
  if (digit && chosen && !event.metaKey && !event.shiftKey) return `Alt+${digit}`;
  return [...modifiers, latin(event)].join("+").replace(/^Meta\+/, "Control+");
}

/**
 * A shortcut's letter, whatever Caps Lock and a layout in another script make of it.
 * @param {KeyboardEvent} event
 */
function latin({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return (/^\P{ASCII}+$/u.test(key) && /^Key(\w)$/.exec(code)?.[1]) || key;
}

/**
 * What a `key` event says of the press.
 * @param {KeyboardEvent} event
 */
export function pressOf(event) {
  const modifiers = modifiersOf(event);
  const detail = {
    code: event.code,
    modifiers: modifiers.length ? modifiers : undefined,
    repeat: event.repeat || undefined,
  };
  return { time: event.timeStamp, text: event.key, detail };
}

/** @param {KeyboardEvent} event */
export function modifiersOf(event) {
  const names = [];
  if (event.ctrlKey) names.push("Control");
  if (event.altKey) names.push("Alt");
  if (event.getModifierState("AltGraph")) names.push("AltGraph");
  if (event.shiftKey) names.push("Shift");
  if (event.metaKey) names.push("Meta");
  return names;
}

/**
 * @param {InputEvent} event
 * @param {string | undefined} role Of the key that is down, if one is.
 * @param {string} inserted
 */
export function originOf(event, role, inserted) {
  if (event.inputType in ORIGINS) return ORIGINS[event.inputType];
  if (!event.isTrusted) return "unkeyed";
  if (isComposition(event)) return "compose";
  if (!inserted) return "delete";
  if (role === "text" || role === "command" || role === "unknown") return "type";
  // An IME commits punctuation without composing, and a character picker sends no key at all.
  const single = [...graphemes.segment(inserted)].length === 1;
  return role === "composition" || single ? "compose" : "unkeyed";
}

/** @param {InputEvent} event */
export function isComposition(event) {
  return event.isComposing || /Composition/.test(event.inputType);
}
