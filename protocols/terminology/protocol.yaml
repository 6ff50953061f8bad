# Post-editing a workshop manual with and without a glossary and look-up aids.
# Everyone post-edits both documents, one in each condition.

title: Post-editing a bicycle manual
about: >-
  Terminology and look-up in post-editing. The texts, references, glossary and corpus are
  model-written.

source: en
target: fr
participants: 8

engines:
  main: neural:google-t5/t5-small

# The use of its terms is measured in every condition, also where they are not shown.
glossary: texts/glossary.tsv

conditions:
  plain:
    preset: PE
    instructions: plain.md
  aided:
    preset: PE
    instructions: aided.md
    terms: true
    # To give both conditions the same MT, and study the aids alone:
    # prefer_terms: false
    concordance: texts/corpus.tsv
    phrase_options: true
    other_wordings: true

documents:
  practice: texts/practice.tsv
  wheels: texts/wheels.tsv
  gears: texts/gears.tsv

forms:
  after-task: after-task.yaml
  closing: closing.yaml

steps:
  - consent: consent.md
  - practice:
      document: practice
      conditions: [aided]
  - tasks:
      after_task:
        - form: after-task
  - form: closing
  - debriefing: debriefing.md

analysis:
  speed_question: faster
  speed_answers:
    Plain editing: plain
    Editing with aids: aided
