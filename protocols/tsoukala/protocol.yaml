# Post-editing (PE) against interactive translation prediction (ITP) that starts from the MT, after
# chapter 5 of Tsoukala (2014), "Prediction Tool Progress in Interactive Machine Translation
# Systems", master's thesis, University of Groningen.
#
# As in the thesis: six participants who are not professional translators; two documents of 18
# segments, one in each condition; the next three words in a floating box, taken with Tab; one
# dictionary allowed; the substance of the closing questionnaire.
#
# Different: the texts, the target language and the engine (neural, not statistical). The order of
# the documents is rotated too. The typing test, the practice and the break are added, and the
# background questions come first, with two more. The thesis does not print every point of its
# scales, so the missing ones are filled in.

title: Correcting machine translation, English to French
about: After Tsoukala (2014), chapter 5. The texts and their references are model-written.

source: en
target: fr # For the thesis's English to Spanish, write "es", and change the title and the engine.
participants: 6 # With 4, 8 or 12, each document also comes first equally often.
outside_resources: true

engines:
  main: neural:google-t5/t5-small # For Spanish, write "main: neural", which picks OPUS-MT.

# Participants never see these names. The instructions call the conditions "plain editing" and
# "editing with suggestions", and so do the questions.
conditions:
  PE:
    preset: PE
    instructions: plain-editing.md
  ITP:
    preset: ITP
    start: mt
    display: floating
    words: 3
    instructions: editing-with-suggestions.md

documents:
  practice: texts/practice.tsv
  sleep: texts/sleep.tsv
  town: texts/town.tsv

forms:
  background: background.yaml
  closing: closing.yaml

# Before you recruit, add your contact details and your institution's terms to consent.md.
steps:
  - consent: consent.md
  - form: background
  - typing: typing.txt
  - page: instructions.md
  - practice:
      document: practice
  - tasks:
      between_tasks:
        - break
  - form: closing
  - debriefing: debriefing.md

wording:
  brief_resources: You may look words up in WordReference, but please use no other help.

# Sets what participants felt about their speed beside what was measured.
analysis:
  speed_question: faster
  speed_answers:
    Plain editing: PE
    Editing with suggestions: ITP
