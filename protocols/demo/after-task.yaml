title: About this task
items:
  - id: easy
    text: This way of translating was easy.
    type: likert
    options: &agreement [Strongly disagree, Disagree, Neither, Agree, Strongly agree]
  - id: satisfied
    text: I am satisfied with my translation.
    type: likert
    options: *agreement
  - id: distracting
    text: The suggestions distracted me.
    type: likert
    options: *agreement
    conditions: [ITP]
