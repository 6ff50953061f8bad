title: About you
items:
  - id: french
    type: single
    text: Is French your first language?
    options: ["Yes", "No"]
  - id: years
    type: number
    text: For how many years have you translated or revised for pay?
    min: 0
    max: 70
