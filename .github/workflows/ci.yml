name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # whose Mesa drew the golden frames
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
