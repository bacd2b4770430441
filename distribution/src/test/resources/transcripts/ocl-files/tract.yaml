source: {metamodel: Books.emf, invariants: rules.ocl}
