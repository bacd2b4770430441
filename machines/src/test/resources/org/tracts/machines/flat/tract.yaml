source:
  metamodel: machines.emf
  invariants: machines.ocl
scope:
  total: 30
  objects: {Machine: 1, Region: 5, State: 8, Arrow: 16}
