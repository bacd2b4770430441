extends: tract.yaml
transformation:
  command: [cp, "{source}", "{target}"]
