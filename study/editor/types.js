/** The shapes of what the server sends (study/server/views.py) and receives (study/events.py). */

/**
 * @typedef {{lang: string, dir: "ltr" | "rtl"}} Language
 *
 * @typedef {object} Welcome
 * @property {number} version
 * @property {string} title
 * @property {Language} language
 * @property {Record<string, string>} words
 * @property {string} consent
 * @property {boolean} [consented]
 * @property {string} status
 *
 * @typedef {object} Settings
 * @property {"document" | "source" | "neighbours" | "none"} context
 * @property {boolean} go_back
 * @property {boolean} outside_resources
 * @property {boolean} spellcheck
 * @property {"empty" | "mt"} start
 * @property {boolean} own_edits
 * @property {"none" | "ghost" | "floating" | "dropdown" | "inline"} display
 * @property {"accepts" | "selects"} tab
 * @property {number} alternatives
 * @property {boolean} rejection
 * @property {boolean} confidence
 * @property {number} delay_ms
 * @property {boolean} pick_revise
 * @property {boolean} suggest_picks
 * @property {boolean} in_box
 * @property {boolean} opens_rewritten
 * @property {boolean} learns
 * @property {AidSettings} [aids]
 *
 * @typedef {object} AidSettings
 * @property {string[]} names
 * @property {number | null} shelf Which of the participant's lists of terms they may add to.
 * @property {boolean} steers Whether the engine is to prefer those.
 *
 * @typedef {object} Term
 * @property {number} start
 * @property {number} end
 * @property {string} term
 * @property {string[]} approved
 * @property {string[]} forbidden
 * @property {string} note
 *
 * @typedef {string | number | string[] | null} Answer
 *
 * @typedef {object} Item
 * @property {string} id
 * @property {string} text
 * @property {"likert" | "single" | "multiple" | "ranking" | "slider" | "number" | "text"} type
 * @property {string[]} options
 * @property {number} points
 * @property {[string, string] | null} ends
 * @property {number | null} min
 * @property {number | null} max
 * @property {number | null} step
 * @property {boolean} required
 * @property {Record<string, string[]>} show_if
 *
 * @typedef {{name: string, title: string, html: string, items: Item[]}} Form
 * @typedef {[start: number, end: number, severity: string]} Span
 *
 * @typedef {object} Match
 * @property {number} score
 * @property {string} source
 * @property {string} target
 * @property {["same" | "removed" | "added", string][]} differences
 *
 * @typedef {object} Segment
 * @property {number} number
 * @property {string} start
 * @property {Span[]} marks
 * @property {Span[]} source_marks
 * @property {Term[]} [terms]
 * @property {Match | null} [match] Null where a memory has none, and absent without a memory.
 *
 * @typedef {object} Task
 * @property {"task"} kind
 * @property {Settings} settings
 * @property {boolean} practice
 * @property {string} document
 * @property {Segment[]} segments
 * @property {Form} [form]
 *
 * @typedef {object} Briefing
 * @property {"briefing"} kind
 * @property {Settings} settings
 * @property {boolean} practice
 * @property {string} html
 * @property {boolean} matches
 *
 * @typedef {Task | Briefing
 *   | {kind: "page", html: string}
 *   | {kind: "form", form: Form}
 *   | {kind: "typing", text: string}
 *   | {kind: "break", wait_s: number}
 *   | {kind: "review"}
 *   | {kind: "sitting"}} Stage
 *
 * @typedef {object} StoredDraft
 * @property {string} text
 * @property {string | null} confirmed
 * @property {[number, number] | null} caret
 * @property {[offset: number, removed: string, inserted: string, origin: string][]} edits
 * @property {import("./phrases.js").Translation | null} translation
 *
 * @typedef {object} Place The state of a step that was begun in an earlier page load.
 * @property {Record<number, StoredDraft>} drafts
 * @property {number | null} open_segment
 * @property {Record<number, Record<string, Answer>>} answers
 * @property {number[]} submitted
 * @property {number | null} began
 *
 * @typedef {object} Path
 * @property {string} participant
 * @property {number} load
 * @property {number} step
 * @property {number} steps
 * @property {Stage[]} stages
 * @property {Record<string, string[]>} documents
 * @property {Language} source
 * @property {Language} target
 * @property {number} max_text
 * @property {string} debriefing
 * @property {string | null} completion_url
 * @property {Place & Earlier} place
 *
 * @typedef {object} Earlier What all steps so far have left.
 * @property {Record<string, Record<number, string>>} translations
 * @property {Record<number, [term: string, translation: string][]>} terms
 *
 * @typedef {{keys: string[], text: string, option: number}} Offer
 * @typedef {{start: number, end: number, kind: string, source: [number, number] | null}} Mark
 *
 * @typedef {object} Shown
 * @property {string[]} options
 * @property {Offer[]} offers
 * @property {Mark[]} marks
 * @property {string | null} written
 * @property {string} stem
 * @property {string | null} first_word
 *
 * @typedef {object} EventFields
 * @property {number} [time]
 * @property {string} [field]
 * @property {string} [origin]
 * @property {number} [offset]
 * @property {number} [end]
 * @property {string} [removed]
 * @property {string} [inserted]
 * @property {string} [text]
 * @property {number} [ref]
 * @property {Record<string, unknown>} [detail]
 */

export {};
