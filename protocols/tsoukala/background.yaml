title: About you
items:
  - id: first_language
    text: What is your first language?
    type: text
    required: true
  - id: english_first
    text: Was English the first foreign language that you learned?
    type: single
    options: [Yes, No]
  - id: earlier_languages
    text: Which foreign languages came before it?
    type: text
    required: true
    show_if:
      english_first: No
  - id: mt_use
    text: In daily life, how often do you turn to machine translation?
    type: likert
    options: [Never, Rarely, Often, Very often]
  - id: accents
    text: Can you easily type accented letters on the keyboard that you are using now?
    type: single
    options: [Yes, No]
