title: About you
items:
  - id: first_language
    text: What is your first language?
    type: text
    required: true
  - id: years_translating
    text: For how many years have you translated professionally?
    type: number
    min: 0
    max: 70
  - id: post_editing
    text: How often does your work involve post-editing machine translation?
    type: likert
    options: [Never, Rarely, Sometimes, Often, Very often]
  - id: used_prediction
    text: Have you worked with a translation tool that suggests words as you type?
    type: single
    options: [Yes, No]
