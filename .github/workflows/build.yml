name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  application:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that builds it is the oldest that runs it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install Qt's libraries and the virtual pen
        working-directory: packaging
        run: python -c "import system_packages; system_packages.ensure(for_tests=True)"
      - run: python -m pip install -c packaging/constraints.txt ".[package]"
      - run: python packaging/build.py
      - run: dist/sigcapture/sigcapture protocol five-minute --into "$RUNNER_TEMP/study"
      - name: Use the application from outside
        if: runner.os != 'macOS'
        working-directory: ${{ runner.temp }}
        run: |
          cp -r "$GITHUB_WORKSPACE/tests" .
          python -m tests.acceptance "$GITHUB_WORKSPACE/dist/sigcapture/sigcapture"
      - uses: actions/upload-artifact@v4
        with:
          name: sigcapture-${{ runner.os }}
          path: dist/sigcapture-*
