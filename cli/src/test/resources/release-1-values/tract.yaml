name: depot
source: {metamodel: depot.emf, invariants: depot.ocl}
target: {metamodel: depot.emf}
source-target: same.ocl
transformation: {atl: Copy.atl}
