/** The interface's words, in the study's language. */

/**
 * What must be said before any study has answered.
 * @type {Record<string, string>}
 */
let words = {
  offline: "The study cannot be reached. Trying again…",
  unknown_link: "This link is not valid. Please check that you have all of it.",
};

/** @param {Record<string, string>} given */
export function useWords(given) {
  words = given;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [blanks]
 */
export function say(key, blanks = {}) {
  const text = words[key] ?? words.refused ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, name) => `${blanks[name] ?? whole}`);
}

/** @param {{source: {lang: string}, target: {lang: string}}} pair */
export function sayLanguages({ source, target }) {
  const names = new Intl.DisplayNames(document.documentElement.lang, { type: "language" });
  /** @param {string} code */
  const name = (code) => {
    try {
      return names.of(code) ?? code;
    } catch {
      return code; // A researcher's code need not be one that browsers know the form of.
    }
  };
  return say("languages", { source: name(source.lang), target: name(target.lang) });
}
