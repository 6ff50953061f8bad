# Every word of the participant's interface. Words in {braces} are filled in.

# The page
progress: Progress through the study
saved: Your work is saved as you go
your_code: "Your participant code: {code}"
continue: Continue
start: Start
back: Back

# Joining
consent_text: |
  # Taking part

  In this study you translate or correct texts. The page records what you do in it: the keys that
  you press, the changes that you make, their timing, and your answers to questions. It records
  nothing outside this page.

  Taking part is voluntary. You can stop at any time, and erase your data with the link at the
  foot of the page.
agree: I agree to take part
decline: No, thank you
declined: Nothing has been recorded. You can close this page.
started_here: Someone has started this study in this browser. Was that you?
go_on: Yes, continue
new_here: No, I am a new participant
full: This study has all the participants that it needs. Thank you for your interest.
already_started: You have started this study elsewhere. Continue there, or ask the researcher for your own link.
unknown_link: This link is not valid. Please check that you have all of it.

# Before a task
next_task: Your next task
practice: Practice
brief_practice: This is only practice. Take your time and try the keys.
brief_scratch: Translate each segment of the text, and confirm it when you are satisfied.
brief_post_edit: Each segment opens with a machine translation. Correct it, and confirm it when you are satisfied.
brief_suggestions: Translate each segment. As you type, the computer suggests how to go on. Accept what is right, and simply keep typing when it is not.
brief_in_box: The computer writes a translation in the box. Go to the first thing that is wrong and type over it; the rest is then translated again.
brief_from_match: Each segment opens with the translation of a similar one, if the translation memory has any. Adapt it, and confirm it when you are satisfied.
brief_match: Below each segment is the most similar one in the translation memory, with its translation. Words that only the old segment has are struck out, and new words are underlined.
brief_confidence: Words with a dotted line are those that the computer is unsure of.
brief_resources: You may use dictionaries and other resources.
brief_no_resources: Please stay on this page, and use no dictionaries or other translation tools.
brief_no_way_back: You cannot return to a segment once you have confirmed it.
typing: Typing
brief_typing: Copy the text that follows at your usual pace, then confirm it. This measures how you normally type.

# Keys
key_tab: Tab
key_enter: Enter
key_control: Ctrl
key_alt: Alt
key_escape: Esc
key_page_up: Page Up
key_page_down: Page Down
hint_word: Accept a word
hint_step: Next word
hint_select: Select a word
hint_all: Accept all
hint_step_all: Past the words shown
hint_selection: Accept the selection, or all
hint_choose: Choose
hint_number: Accept the suggestion with that number
hint_dismiss: Hide the suggestion; Tab then leaves the box
hint_leave: Let Tab leave the box
hint_confirm: Confirm the segment
hint_move: Previous or next segment

# A task
task: Translation
languages: "{source} to {target}"
confirmed_count: "{done} of {total} confirmed"
translation_of: Your text for segment {number}
reopen: Open segment {number}.
confirm: Confirm
reject: Not this one
suggestions: Suggestions
suggestion: "Suggestion: {text}"
empty: Please write something before you confirm.
no_suggestions: There are no suggestions at the moment. Please keep typing.
match_score: "{score}% match in the translation memory"
no_match: No match in the translation memory
all_confirmed: All segments are confirmed. You can still click one to change it.
finish_task: Finish this task

# Terms, look-up and the assistant
consent_assistant: In this study you can ask an AI assistant. Whenever you do, the segment, your translation so far and what you write to the assistant are sent to {server}, which runs the language model {model}. Your questions and its answers are recorded.
consent_assistant_here: In this study you can ask an AI assistant. Whenever you do, the segment, your translation so far and what you write to the assistant are sent to the language model {model} on the computer that runs the study. Your questions and its answers are recorded.
brief_terms: Terms are underlined in the source and listed below it. Click a translation to put it at the cursor, or in the place of the words that you have selected.
brief_aids: The aids stand below the open segment. In an aid, the arrow keys choose, Enter inserts, and Esc takes you back to your text.
brief_only_aids: Please stay on this page, and use only the aids that it offers.
hint_terms: Go to the terms
hint_add_term: Add a term of your own
hint_concordance: Search earlier translations for the selection, or for what you type
hint_options: Show translations for each phrase of the source
hint_wordings: Show other wordings for the selected words
hint_assistant: Ask the assistant about the selection or the segment
aid_terms: Terms
aid_add_term: Add a term
aid_concordance: Concordance
aid_options: Translation options
aid_wordings: Other wordings
aid_assistant: Assistant
aid_close: Close
aid_waiting: One moment…
aid_failed: There was no answer. Please try again, or go on without it.
aid_nothing: Nothing was found.
terms_none: None in this segment
term_not: not
term_own: your own
term_source: Term in the source
term_target: Its translation
term_add: Add
term_added: The term has been added.
term_remove: Remove
concordance_query: A word or phrase, in either language
concordance_search: Search
concordance_count: "Sentences found: {count}"
concordance_other: Examples
percent: "{number}%"
wordings_select: First select some words of your translation.
assistant_prompt: Your question, or how to rewrite
assistant_ask: Ask
assistant_rewrite: Rewrite
assistant_about: About “{text}”
assistant_about_all: About the whole segment
assistant_use_part: Replace the selected words
assistant_use_all: Replace my translation

# Questionnaires
questions: A few questions
optional: (optional)
required: Please answer this question.
choose_all: Choose all that apply.
slider_help: Click on the line, or use the arrow keys.
rank_help: Tick them in order, starting with your first choice.
rank_all: Please rank all of them.
not_a_number: Please write a number such as 12 or 2.5, with no separator for thousands.
at_least: The lowest possible answer is {number}.
at_most: The highest possible answer is {number}.
in_steps: Please answer in steps of {number}.

# Breaks and the end
break: Time for a break
break_text: Rest your hands and eyes. The break does not count as working time.
break_left: You can continue in {time}
sitting_over: That is all for now
sitting_opens: "Your work is saved. The next sitting opens on {time}. Keep this link to come back:"
sitting_ready: Welcome back
sitting_ready_text: Your next sitting is ready. Start when you have time to finish it.
saving: Saving the last of your work. Please keep this page open.
finished: Thank you
finished_text: You have finished, and all your work is saved.
complete: Complete the study

# Trouble
offline: There is no connection. Your work is kept in this browser and will be sent when it is back.
not_stored: The study's server cannot save at the moment; its disk may be full. Your work is kept in this browser. Please tell the researcher.
refused: Something went wrong. Your work is kept in this browser. Please tell the researcher.
replaced: You have continued in another tab or on another device.
continue_here: Continue here instead

# Withdrawing
withdraw: Withdraw from the study
withdraw_text: Everything recorded about you will be erased, and your link will stop working. To take a break instead, just close the page and come back later.
withdraw_understood: I understand that this cannot be undone.
withdraw_confirm: Erase my data
withdraw_cancel: Stay in the study
withdrawn: You have withdrawn, and your data has been erased.

# Review
review: Review
review_title: Reviewing translations
review_consent: |
  # Taking part

  In this study you review translations. The page records what you do in it: your judgements, the
  changes that you make, the keys that you press, and their timing. It records nothing outside
  this page.

  Taking part is voluntary. You can stop at any time, and erase your data with the link at the
  foot of the page.
review_waiting: "The translations are not ready for review yet. This page will go on by itself, or you can come back with this link:"
review_count: "{number} of {total}"
brief_review: "Segments to review: {total}. They come in random order, and the same source may come again with another translation. You can stop and come back with your link."
brief_revision: Read each translation against its source. Correct what is wrong, change nothing that is right, and confirm it.
brief_preference: Each source comes with two translations. Say which is better, or that neither is.
brief_rating: Read each translation and rate it. Go by your first considered impression.
brief_errors: Mark each error in the translation, and give its category and severity. Mark what has been left out in the source.
review_source: Source
review_translation: Translation
review_first: Translation A
review_second: Translation B
review_before: The segment before
review_after: The segment after
review_reference: A reference translation
review_comment: Comment
review_preference: Which translation is better?
prefer_first: A is better
prefer_tie: Neither is better
prefer_second: B is better
review_fluency: How well does the translation read, whatever it means?
fluency_1: Incomprehensible
fluency_2: Disfluent
fluency_3: Unnatural
fluency_4: Good
fluency_5: Flawless
review_adequacy: How much of the source's meaning does the translation give?
adequacy_1: None
adequacy_2: Little
adequacy_3: Much
adequacy_4: Most
adequacy_5: All
key_shift: Shift
hint_pick_word: Pick a word
hint_pick_more: Pick several
hint_classify: To the category
errors_help: Click or drag over the words of an error. Then choose its category, and add it by its severity.
errors_category: Category
errors_pick_first: First pick the words of the error.
errors_category_first: First choose a category.
errors_unfinished: Give the picked words a category and a severity, or cancel.
errors_cancel: Cancel
errors_remove: Remove
errors_none: No errors
severity_minor: Minor
severity_major: Major
severity_critical: Critical
error_accuracy: Accuracy
error_mistranslation: Mistranslation
error_omission: Omission
error_addition: Addition
error_untranslated: Untranslated
error_linguistic_conventions: Linguistic conventions
error_grammar: Grammar
error_spelling: Spelling
error_punctuation: Punctuation
error_style: Style
error_register: Register
error_awkward: Awkward
error_unidiomatic: Unidiomatic
error_terminology: Terminology
error_locale_conventions: Locale conventions
error_audience_appropriateness: Audience appropriateness
error_design_and_markup: Design and markup
error_transfer: Transfer
error_completeness: Completeness
error_content: Content
error_logic: Logic
error_facts: Facts
error_language: Language
error_smoothness: Smoothness
error_tailoring: Tailoring
error_sublanguage: Sub-language
error_idiom: Idiom
error_mechanics: Mechanics
error_presentation: Presentation
error_layout: Layout
error_typography: Typography
error_organization: Organization

# Pick and revise
brief_pick_revise: Each segment opens with a machine translation, shown again below it in phrases. Pick a phrase that is wrong, and choose or type a better one. The computer then translates the segment again, and keeps all your choices.
brief_suggested_pick: A dashed border marks the phrase that the computer is least sure of.
hint_pick: Pick the next phrase
hint_pick_earlier: Pick the previous phrase
hint_pick_selection: Pick the selected words
hint_pick_suggested: Pick the doubtful phrase
hint_retranslate: Translate again
hint_drop_pick: Let go of the phrase; Tab then leaves the box
phrases: The translation in phrases
phrase_suggested: The computer is unsure of this
phrase_revised: You changed this
phrase_kept: This is kept
keep_phrase: Keep
no_retranslation: The computer cannot translate again at the moment. You can still edit the text.
