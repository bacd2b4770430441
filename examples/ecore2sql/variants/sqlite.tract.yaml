# SQLite must also run each schema. It starts a process for each model, so it searches only if asked.
extends: ../tract.yaml
target:
  accepted-by:
    sqlite: [python3, run_sql.py, '{files}']
