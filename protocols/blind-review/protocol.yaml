# A blind review of three systems' outputs. Nobody translates here: the participants are reviewers.
# To review your own systems, put their outputs in texts/outputs.tsv and change the languages.
# Keep the kinds of review that you need, and delete the other steps.

title: Reviewing translations into French
about: >-
  A demonstration. Its sources and outputs are model-written, with errors put in on purpose, and
  its three systems do not exist.

source: en
target: fr
participants: 4

forms:
  background: background.yaml

steps:
  - consent: consent.md
  - form: background
  - review:
      kind: rating
      outputs: texts/outputs.tsv
  - review:
      kind: preference
      outputs: texts/outputs.tsv
      conditions: [baseline, tuned]
      reviews_per_text: 4
  - review:
      kind: errors
      outputs: texts/outputs.tsv
      categories: mqm # or mossop, or a list of your own
      instructions: marking-errors.md
      sample: 6
      comments: yes
  - review:
      kind: revision
      outputs: texts/outputs.tsv
      sample: 6
      context: yes
  - debriefing: debriefing.md

analysis:
  baseline: baseline
