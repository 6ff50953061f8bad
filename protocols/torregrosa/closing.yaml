title: The three ways of working
text: Please think of the three blocks that came after the practice.
items:
  - id: speed
    text: Rank the ways of working by how fast you translated, fastest first.
    type: ranking
    options: &ways [No suggestions, Several short suggestions, One long suggestion]
  - id: ease
    text: Rank them by how easy it was to translate, easiest first.
    type: ranking
    options: *ways
  - id: resources
    text: If you looked words up, where?
    type: text
  - id: comments
    text: What did you like or dislike about the suggestions or the editor?
    type: text
