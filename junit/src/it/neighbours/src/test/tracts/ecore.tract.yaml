source:
  metamodel: ecore
target:
  metamodel: ecore
transformation:
  java: com.example.Copier
