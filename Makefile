# Each target sets up what it needs: the system's packages, and a virtual environment in .venv.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo intro setup test test-slow lint bench pictures run-packages dev-packages

demo: .venv/.run
	$(BIN)/microcosm render raymarch -o demo.mp4 --size 640x360 --fps 30 --duration 5

intro: .venv/.run
	$(BIN)/microcosm pack hello-world -o hello-world.bin --quick --report

setup: .venv/.dev

test: setup
	$(BIN)/pytest

test-slow: setup
	$(BIN)/pytest -m slow

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: setup
	$(BIN)/python benchmarks/run.py

pictures: .venv/.run
	$(BIN)/python docs/pictures.py

.venv/.run: pyproject.toml constraints.txt | run-packages
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) -e .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | dev-packages
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) -e '.[dev]'
	touch $@ .venv/.run

run-packages dev-packages:
	@PYTHON="$(PYTHON)" sh scripts/system-packages.sh $(@:-packages=)
