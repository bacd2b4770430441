source:
  metamodel: ecore
target:
  metamodel: ecore
transformation:
  java: Copy.java
