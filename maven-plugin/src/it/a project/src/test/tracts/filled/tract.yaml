extends: ../empty.tract.yaml
scope: {total: 2..5}
