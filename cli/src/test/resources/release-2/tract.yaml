name: books
source: {metamodel: Shelves.emf, invariants: shelves.ocl}
target: {metamodel: Cards.emf}
source-target: contract.ocl
transformation: {atl: Catalogue.atl}
scope:
  objects: {Book: 1..2}
terms:
  single: {ocl: "Book.allInstances()->size() = 1", probability: 0.25}
