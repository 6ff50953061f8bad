title: About you
items:
  - id: first_language
    text: What is your first language?
    type: text
    required: true
  - id: english_reading
    text: How well do you read English?
    type: likert
    options: [Simple phrases only, Everyday texts, Most texts at work, Difficult texts, Like a native speaker]
  - id: experienced_typist
    text: Would you call yourself an experienced typist?
    type: single
    options: [Yes, No]
  - id: translation_training
    text: Have you had any training in translation?
    type: single
    options: [Yes, No]
  - id: knows_domain
    text: Are you used to reading the reports of international organisations?
    type: single
    options: [Yes, No]
