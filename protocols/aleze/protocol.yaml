# Post-editing (PE) against pick and revise (PR), after section 4 of Aleze et al., "Cognitive
# German-to-Arabic Text translation with Translation Post-Editing and translation revision Systems".
#
# The paper simulates its users. This study asks whether people gain as much: two documents of eight
# segments, one in each condition, with the same MT to start from.

title: Two ways to correct machine translation
about: After Aleze et al., section 4. The texts and their references are model-written.

source: en
target: fr
participants: 8

engines:
  main: neural:google-t5/t5-small # The paper's is phrase-based: "phrases:DIR", from `tprlab train`.

# Participants never see these names. The instructions call the conditions "plain editing" and
# "picking phrases", and so do the questions.
conditions:
  PE:
    preset: PE
    instructions: plain-editing.md
  PR:
    preset: PR
    instructions: picking-phrases.md
  # For the paper's automatic post-editing, run `tprlab ape train` on a finished study. Then add this
  # condition, and a third document.
  # APE:
  #   preset: PE
  #   ape: corrector
  #   instructions: plain-editing.md

documents:
  practice: texts/practice.tsv
  bees: texts/bees.tsv
  bridge: texts/bridge.tsv

forms:
  after-task: after-task.yaml
  closing: closing.yaml

# Before you recruit, add your contact details and your institution's terms to consent.md.
steps:
  - consent: consent.md
  - page: instructions.md
  - practice:
      document: practice
  - tasks:
      after_task:
        - form: after-task
  - form: closing
  - debriefing: debriefing.md

# Sets what participants felt about their speed beside what was measured.
analysis:
  speed_question: faster
  speed_answers:
    Plain editing: PE
    Picking phrases: PR
