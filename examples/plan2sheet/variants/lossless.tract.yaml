# Fails: a sheet has no place for a task's note.
extends: ../tract.yaml
inverse: {atl: ../Sheet2Plan.atl}
