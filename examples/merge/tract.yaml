# Two inputs of one metamodel. The module has a fault that shows only where they overlap in part.
source: {metamodel: Staff.emf, invariants: staff.ocl}
target: {metamodel: Staff.emf}
source-target: merge.ocl
transformation:
  atl: Merge.atl
  inputs: {OURS: drawn, THEIRS: drawn}
scope: {total: 2..16}
terms:
  overlap: OURS::Person.allInstances()->exists(p | THEIRS::Person.allInstances()->exists(login = p.login))
