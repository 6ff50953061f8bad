title: The text that you have just finished
text: Please think only of this last text, and of the way in which you worked on it.
items:
  - id: satisfaction
    text: How happy are you with your finished translation?
    type: likert
    points: 5
    ends: [Not at all happy, Very happy]
  - id: tool
    text: How much did the editor, as it worked for this text, help you to post-edit?
    type: likert
    points: 5
    ends: [Not at all, Very much]
  - id: from_scratch
    text: Would you rather have translated this text from an empty box?
    type: single
    options: [Yes, No]
  - id: no_itp
    text: Would you rather have done this text by plain editing, without the computer changing the translation as you typed?
    type: single
    options: [Yes, No]
    conditions: [ITP, AITP]
