extends: tract.yaml
transformation:
  atl: Copy.atl
