extends: tract.yaml
scope:
  objects: {Book: 1}
  values: {Book.title: [a], Book.pages: [-1, 1, 6]}
terms: null
