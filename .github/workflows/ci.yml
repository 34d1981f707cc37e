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
  # Not yet run. These machines have no GPU, so they draw with a software driver.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install -c constraints.txt .
      - name: Give Windows a software OpenGL
        if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v2
      - run: microcosm render examples/first_song.py -o song.wav --duration 4
      - run: microcosm render examples/knot.py -o knot.mp4 --size 320x180 --duration 1
      - run: microcosm doctor --test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: doctor-${{ runner.os }}
          path: microcosm-doctor.png
