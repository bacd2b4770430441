extends: tract.yaml
transformation:
  etl: Copy.etl
