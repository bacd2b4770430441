# The sample passes. The search finds the class name that Ecore2Sql.java mishandles.
source:
  metamodel: ecore
  constraints: assumptions.ocl
target:
  text: true
source-target: schema.ocl
transformation:
  java: Ecore2Sql.java
scope:
  objects: {EPackage: 1}
  total: 2..15
