title: Last questions
items:
  - id: faster
    text: Which way felt faster?
    type: single
    options: [Correcting the machine translation, Typing with suggestions, No difference]
  - id: comments
    text: Is there anything else that you would like to tell us?
    type: text
