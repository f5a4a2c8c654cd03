name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch: # This builds and tests, and releases nothing.

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # A Linux download needs the C library that it was built with or a newer one, so that image is old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the project's version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - run: python scripts/bundle.py
      - name: Smoke test
        run: python scripts/run_tests.py -n 0 tests/bundle/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/burrwood-*
          if-no-files-found: error
          compression-level: 0

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: downloads
          merge-multiple: true
      - name: Attach the downloads to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
