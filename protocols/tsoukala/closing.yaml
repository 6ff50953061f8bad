title: The two ways of working
text: |
  In **plain editing** you corrected the machine translation on your own. In **editing with
  suggestions** a small box showed the next words, and the translation changed as you typed.
items:
  - id: faster
    text: In which way did you get through the sentences faster?
    type: single
    options: [Plain editing, Editing with suggestions]
  - id: easier_text
    text: Did you find one of the texts easier than the other?
    type: single
    options:
      - No, they were about the same
      - Yes, the one about sleep
      - Yes, the one about the small town
  - id: mt_useful
    text: How much use was the machine translation that each segment opened with?
    type: likert
    options: &usefulness [Not useful at all, Not very useful, Useful, Very useful]
  - id: prefer_scratch
    text: Instead of plain editing, would you rather have started from an empty box?
    type: single
    options: [Yes, No]
  - id: suggestions_useful
    text: How much use were the suggestions that appeared as you typed?
    type: likert
    options: *usefulness
  - id: comments
    text: Is there anything that you would like to say about the suggestions?
    type: text

  - id: accepted
    text: How often did you go along with a suggestion?
    type: likert
    options: &frequency [Never, Rarely, Often, Always]
  - id: used_tab
    text: How often did you take a suggested word with the Tab key?
    type: likert
    options: *frequency
  - id: typed_anyway
    text: When a suggestion was right, how often did you type it out anyway, because that seemed quicker or simpler?
    type: likert
    options: *frequency

  - id: faster_itp
    text: Editing with suggestions was the quicker way for me.
    type: likert
    options: &agreement [Strongly disagree, Disagree, Agree, Strongly agree]
  - id: faster_pe
    text: Plain editing was the quicker way for me.
    type: likert
    options: *agreement
  - id: faster_scratch
    text: Starting from an empty box, with no help from the computer, would have saved me time.
    type: likert
    options: *agreement
  - id: confident_mt
    text: Having a machine translation to start from made me surer of my result.
    type: likert
    options: *agreement
  - id: confident_itp
    text: The suggestions that appeared as I typed made me surer of my result.
    type: likert
    options: *agreement
  - id: confident_scratch
    text: With no help from the computer, I would be surer of my result.
    type: likert
    options: *agreement
  - id: misled
    text: Following the suggestions took me in a wrong direction, which cost me a lot of rework.
    type: likert
    options: *agreement
  - id: found_sooner
    text: With the suggestions, I found a suitable wording sooner than I would have alone.
    type: likert
    options: *agreement
  - id: reminded
    text: The machine translation gave me a phrase that would not have occurred to me.
    type: likert
    options: *agreement
