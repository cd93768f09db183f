# Fails when the living standard differs from the tables, or from the prose as it was last reviewed.
# docs/tracking.md says what to do then.
name: Living standard

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Fetch the standard's source
        run: >-
          curl --fail --silent --show-error --location --retry 3 --output "$RUNNER_TEMP/mimesniff.bs"
          https://raw.githubusercontent.com/whatwg/mimesniff/HEAD/mimesniff.bs
      - name: Compare
        run: cargo run --locked --features cli -- tables diff standard "$RUNNER_TEMP/mimesniff.bs"
