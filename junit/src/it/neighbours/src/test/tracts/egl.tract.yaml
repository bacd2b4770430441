extends: tract.yaml
target:
  metamodel: null
  text: true
source-target: a-line-each.ocl
transformation:
  egl: pages.txt.egl
