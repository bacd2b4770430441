# One run in four parallel jobs. It expects the unpacked archive in tools/tracts.
name: tracts
on: [push, pull_request]

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17}
      # Status 1 and 3 are findings, on which the merge gives the verdict.
      - run: |
          tools/tracts/bin/tracts run . --shard ${{ matrix.index }}/${{ strategy.job-total }} --out shard ||
            case $? in 1 | 3) ;; *) exit 1 ;; esac
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.index }}
          path: shard
          if-no-files-found: error

  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - run: tools/tracts/bin/tracts merge shards/*/
      - if: always()
        uses: actions/upload-artifact@v4
        with: {name: results, path: tracts-out}
