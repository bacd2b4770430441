# No draw crashes this transformation. The search follows its comparisons to a model that does.
source:
  metamodel: Net.emf
  invariants: net.ocl
target:
  metamodel: Plan.emf
transformation:
  java: Net2Plan.java
