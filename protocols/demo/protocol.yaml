# A two-condition crossover, small enough to try in five minutes.
# Everyone translates both documents, one in each condition. Which document goes with which
# condition, and which comes first, is rotated over participants.

title: Post-editing and translation prediction
about: A demonstration. Its texts and their reference translations are model-written.

source: en
target: fr
participants: 4

engines:
  t5: neural:google-t5/t5-small

# Both use the one engine, so that they differ only in the interface.
conditions:
  PE:
    preset: PE
    engine: t5
  ITP:
    preset: ITP
    engine: t5

documents:
  library: texts/library.tsv
  ferry: texts/ferry.tsv

forms:
  after-task: after-task.yaml
  closing: closing.yaml

steps:
  - consent: consent.md
  - tasks:
      after_task:
        - form: after-task
  - form: closing
  - debriefing: debriefing.md

# Sets what participants felt about their speed beside what was measured.
analysis:
  speed_question: faster
  speed_answers:
    Correcting the machine translation: PE
    Typing with suggestions: ITP
