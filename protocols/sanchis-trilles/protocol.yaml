# Post-editing (PE), interactive translation prediction (ITP) and advanced ITP (AITP) over three
# sittings, after Sanchis-Trilles et al. (2014), Machine Translation 28(3-4), 217-235, as section
# 4.1.2 of Tsoukala's thesis (2014) reports it.
#
# As in the paper: professional translators; three datasets of three documents, each dataset rotated
# over the three conditions; the prediction written into the box; AITP's four aids; practice in all
# conditions; four questions after each task, of which the last is not asked after PE.
#
# Different: the documents have 4 segments, where the paper's had 30 to 63 and a dataset took about
# 3.5 hours. Put in longer ones for a real study. The texts, the target language and the engine
# differ, and the order of the documents is rotated too. In the paper each translator chose which of
# AITP's aids to turn on; here all are on. There is no eye tracking and no review of the
# translations. The background questions, the typing test and the last comments are added.
#
# The thesis reports no learning by the engine in this study, so "learning" is off. It gives no rule
# on outside resources and no interval between datasets: those below are this protocol's own.

title: Three ways of post-editing, English to French
about: >-
  After Sanchis-Trilles et al. (2014), with much shorter documents. The texts and their references
  are model-written.

source: en
target: fr # For the paper's English to Spanish, write "es", and change the title and the engine.
participants: 12 # The paper had 9, too few for each condition to follow each other equally often.
outside_resources: true

engines:
  main: neural:google-t5/t5-small # For Spanish, write "main: neural", which picks OPUS-MT.

# Participants never see these names. The instructions call the conditions "plain editing",
# "interactive editing" and "interactive editing with visual aids".
conditions:
  PE:
    preset: PE
    instructions: plain-editing.md
  ITP:
    preset: ITP
    start: mt
    words: all
    instructions: interactive-editing.md
  AITP:
    # Confidence marks, a horizon at the first doubtful word, alignment, and marks on own edits.
    preset: AITP
    start: mt
    instructions: visual-aids.md

documents:
  practice: texts/practice.tsv
  traffic: texts/traffic.tsv
  water: texts/water.tsv
  cash: texts/cash.tsv
  tourism: texts/tourism.tsv
  repairs: texts/repairs.tsv
  retirement: texts/retirement.tsv
  newspapers: texts/newspapers.tsv
  forests: texts/forests.tsv
  homework: texts/homework.tsv

forms:
  background: background.yaml
  after-task: after-task.yaml
  closing: closing.yaml

# Before you recruit, add your contact details and your institution's terms to consent.md.
# To try the study in one go, set both "after_hours" to 0.
steps:
  - consent: consent.md
  - form: background
  - typing: typing.txt
  - page: instructions.md
  - practice:
      document: practice
  - tasks:
      documents: [traffic, water, cash]
      after_task:
        - form: after-task
  - sitting: {after_hours: 16}
  - tasks:
      documents: [tourism, repairs, retirement]
      after_task:
        - form: after-task
  - sitting: {after_hours: 16}
  - tasks:
      documents: [newspapers, forests, homework]
      after_task:
        - form: after-task
  - form: closing
  - debriefing: debriefing.md
