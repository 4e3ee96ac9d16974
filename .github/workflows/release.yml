# Builds the page and the three downloads for a version tag, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - run: scripts/web
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: target/web/guardsmith.html
          if-no-files-found: error

  package:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image that stays, since the program needs a C library as new as the one that it was built on.
          - { system: linux, runner: ubuntu-24.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/download-artifact@v7
        with:
          name: page
      - run: scripts/package --page guardsmith.html ${{ matrix.system }}
      - run: target/release/guardsmith check presets/standard.tuning.ron
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --repo "$GITHUB_REPOSITORY" --title "Guardsmith $GITHUB_REF_NAME" --notes "Unpack, and start guardsmith."
        env:
          GH_TOKEN: ${{ github.token }}
