# The tests that need no outside files and no browser, on each system. `.ci/run` has the rest, for Debian.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, library: libmime_sniff.so }
          - { os: macos-latest, library: libmime_sniff.dylib }
          - { os: windows-latest, library: mime_sniff.dll }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PROJECT: ${{ github.workspace }}
      MIME_SNIFF: ${{ github.workspace }}/target/debug/mime-sniff
      MIME_SNIFF_LIBRARY: ${{ github.workspace }}/bindings/c/target/release/${{ matrix.library }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Rust and the program
        run: cargo test --locked --workspace --all-features --no-fail-fast
      - name: Python
        if: ${{ !cancelled() }}
        run: |
          pip install ./bindings/python --requirement bindings/python/requirements-test.txt
          pytest bindings/python/tests --ignore bindings/python/tests/test_vectors.py -k "not in_chromium"
      - name: C
        if: ${{ !cancelled() }}
        run: |
          cargo build --locked --release --manifest-path bindings/c/Cargo.toml
          PYTHONPATH=bindings/python/tests pytest bindings/c/tests/test_cases.py
      - name: C, installed
        if: ${{ !cancelled() && runner.os != 'Windows' }}
        run: |
          CARGO_TARGET_DIR=$PWD/bindings/c/target bindings/c/build prefix
          cc bindings/c/examples/accept.c -Iprefix/include -Lprefix/lib -Wl,-rpath,"$PWD/prefix/lib" -lmime_sniff -o accept
          ./accept LICENSE-MIT licence.txt

  npm:
    uses: ./.github/workflows/npm.yml
