sample:
  numbers:
  - 1
  - 2
  - 3
  'on': true
  words: A few words
