# Builds the npm package, which is the same for every system, and loads it on each.
name: npm package

on: workflow_call

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v3
      - run: bindings/js/build dist
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: dist/*.tgz
          if-no-files-found: error

  load:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    steps:
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - uses: actions/download-artifact@v8
        with:
          name: npm
      - run: |
          npm install ./mime-sniff-*.tgz
          node --input-type=module <<'END'
          import assert from "node:assert/strict";
          import { sniff } from "mime-sniff";
          import { Policy } from "mime-sniff/upload";
          assert.equal(sniff(Buffer.from("GIF89a")), "image/gif");
          const upload = await new Policy([".txt"]).accept(Buffer.from("Hello"), { fileName: "a.png" });
          assert.equal(upload.fileName, "a.txt");
          END
