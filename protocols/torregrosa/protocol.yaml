# Unassisted translation against two kinds of suggestion, after section 3 of Torregrosa, Pérez-Ortiz
# and Forcada (2017), The Prague Bulletin of Mathematical Linguistics 108, 97-108.
#
# A black box is set against the engine that it wraps. "glass-box" continues the typed text to the end
# of the sentence. "black-box" only has that engine translate every run of up to four source words,
# and offers up to four of those fragments that agree with the word being typed.
#
# As in the paper: participants who are not translators; four blocks of 5 unrelated sentences of 15
# to 25 words, of which one is the induction, rotated like the others; a drop-down list, in which Tab
# selects word by word and Enter accepts; looking up words is allowed; rankings of speed and ease,
# and free comments.
#
# Different: the engine, the texts and the target language. The fragments are ranked by position, since
# the paper's network needs a corpus: see "tprlab rank". The paper had 8 participants and rotated the
# blocks; here the order of the conditions is rotated too, which takes 12. The induction shows one
# kind of suggestion at a time. The typing test is added, and the background questions ask what the
# paper reports of its participants.

title: Translating with and without suggestions, English to French
about: >-
  After Torregrosa et al. (2017), section 3. The conditions "black-box" and "glass-box" draw on the
  same engine, from outside and from inside. The texts and their references are model-written.

source: en
target: fr # For the paper's English to Spanish, write "es", and change the title and the engines.
participants: 12
outside_resources: true

engines:
  # Name the same engine in both lines. For Spanish, "neural" picks OPUS-MT, and "phrases:FOLDER"
  # is a phrase-based engine that you have trained, as in the paper.
  main: neural:google-t5/t5-small
  fragments: blackbox:neural:google-t5/t5-small

# Participants never see these names. The instructions call the conditions "no suggestions",
# "several short suggestions" and "one long suggestion", and so do the questions.
conditions:
  unassisted:
    preset: scratch
    instructions: no-suggestions.md
  black-box:
    preset: ITP
    engine: fragments
    display: dropdown
    tab: selects
    alternatives: 4
    words: all # Each fragment is shown whole.
    instructions: short-suggestions.md
  glass-box:
    preset: ITP
    engine: main
    display: dropdown
    tab: selects
    alternatives: 1
    words: all
    instructions: long-suggestion.md

documents:
  block-1: texts/block-1.tsv
  block-2: texts/block-2.tsv
  block-3: texts/block-3.tsv
  block-4: texts/block-4.tsv

forms:
  background: background.yaml
  closing: closing.yaml

# Before you recruit, add your contact details and your institution's terms to consent.md.
steps:
  - consent: consent.md
  - form: background
  - typing: typing.txt
  - page: instructions.md
  - tasks:
      # The induction: whichever block comes first is practice, and is left out of the analysis.
      practice: [black-box, glass-box]
  - form: closing
  - debriefing: debriefing.md

wording:
  brief_resources: You may look up single words and short phrases, but not whole sentences.

# Sets what participants felt about their speed beside what was measured.
analysis:
  speed_question: speed
  speed_answers:
    No suggestions: unassisted
    Several short suggestions: black-box
    One long suggestion: glass-box
