name: Tests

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
  linux:
    # The suites install Debian's packages.
    runs-on: ubuntu-latest
    container: rust:bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          # The last release's tests come from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        part: [rust, c, python, perl]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHON: python
      PERL: ${{ matrix.os == 'windows-latest' && 'C:/Strawberry/perl/bin/perl' || 'perl' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: matrix.os == 'windows-latest' && matrix.part == 'perl'
        run: rustup target add x86_64-pc-windows-gnu
      - run: tests/portable ${{ matrix.part }}
