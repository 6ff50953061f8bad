title: Last questions
items:
  - id: preferred
    text: Which way would you rather use?
    type: single
    options: [Plain editing, Picking phrases]
  - id: faster
    text: Which way felt faster?
    type: single
    options: [Plain editing, Picking phrases, No difference]
  - id: comments
    text: Is there anything else that you would like to tell us?
    type: text
