title: One last question
items:
  - id: comments
    text: Is there anything that you would like to say about plain editing, interactive editing or the visual aids?
    type: text
