title: About this task
items:
  - id: sure
    text: I am sure of the technical terms in my translation.
    type: likert
    options: &agreement [Strongly disagree, Disagree, Neither, Agree, Strongly agree]
  - id: easy
    text: This way of working was easy.
    type: likert
    options: *agreement
  - id: helpful
    text: Which aids helped you?
    type: multiple
    options: [Terms, Concordance, Translation options, Other wordings, None of them]
    conditions: [aided]
