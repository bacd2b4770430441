# A plan becomes a board, and that a sheet. The sheet gives the plan back, less its notes.
source: {metamodel: Plan.emf}
target: {metamodel: Sheet.emf}
transformation:
  chain:
    - {atl: Plan2Board.atl, metamodel: Board.emf, invariants: board.ocl}
    - {atl: Board2Sheet.atl}
inverse:
  atl: Sheet2Plan.atl
  ignore: [Task.note]
properties: [deterministic]
examples: models
expected: expected
