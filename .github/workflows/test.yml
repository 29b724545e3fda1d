name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: setup.cfg
      - run: make test
        env:
          # torch's CPU build is a tenth of the size of the default one.
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
