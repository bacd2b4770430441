source:
  metamodel: Shelves.emf
  invariants: shelves.ocl
target:
  metamodel: Shelves.emf
source-target: same-pages.ocl

scope:
  objects:
    Shelf: 1
    Book: 1..3
