title: About this task
items:
  - id: easy
    text: This way of working was easy.
    type: likert
    options: &agreement [Strongly disagree, Disagree, Neither, Agree, Strongly agree]
  - id: control
    text: I felt in control of the translation.
    type: likert
    options: *agreement
  - id: options
    text: The list often had the wording that I wanted.
    type: likert
    options: *agreement
    conditions: [PR]
  - id: retranslation
    text: What the computer changed around my choices was helpful.
    type: likert
    options: *agreement
    conditions: [PR]
