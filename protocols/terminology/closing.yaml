title: Last questions
items:
  - id: faster
    text: Which way felt faster?
    type: single
    options: [Plain editing, Editing with aids, No difference]
  - id: knowledge
    text: How well did you know the French names of bicycle parts before today?
    type: likert
    options: [Not at all, A little, Fairly well, Very well]
  - id: comments
    text: Is there anything else that you would like to tell us?
    type: text
