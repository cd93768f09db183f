# Builds what a release has, and keeps it as the run's artifacts. It publishes nothing: see docs/platforms.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, image: "python:3.11-slim" }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, image: "python:3.11-alpine" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, image: "python:3.11-slim" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, image: "python:3.11-alpine" }
          - { os: macos-latest, target: universal2-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      IMAGE: ${{ matrix.image }}
      # Installs the wheel, and runs the README's examples.
      TRY: pip install --no-index --find-links dist mime-sniff && python -m doctest bindings/python/README.md
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Linux
        if: runner.os == 'Linux'
        run: |
          rustup target add "$TARGET"
          bindings/python/build dist "$TARGET"
          docker run --rm --volume "$PWD:/project" --workdir /project "$IMAGE" sh -c "$TRY"
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - name: macOS and Windows
        if: runner.os != 'Linux'
        run: |
          pip install "maturin>=1.9.4,<2"
          maturin build --release --manifest-path bindings/python/Cargo.toml --target "$TARGET" --out dist
          bash -c "$TRY"
      - name: The sdist
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: target/python-linters/bin/maturin sdist --manifest-path bindings/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: python-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: |
          rustup target add "$TARGET"
          cargo install --locked --path . --features cli --target "$TARGET" --root mime-sniff --no-track
          mime-sniff/bin/mime-sniff accept --allow .txt LICENSE-MIT
          cp LICENSE-* NOTICE README.md mime-sniff
          # An artifact alone would lose the permission to run.
          tar -czf "mime-sniff-$TARGET.tar.gz" mime-sniff
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.target }}
          path: mime-sniff-*.tar.gz
          if-no-files-found: error

  npm:
    uses: ./.github/workflows/npm.yml
