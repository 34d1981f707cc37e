# Each target sets up what it needs: the system's packages, and a virtual environment in .venv.

PYTHON ?= python3
FUZZ_S ?= 120
PEERS := pygfx shaderflow wgpu-shadertoy
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo intro setup test test-foreground test-background test-slow test-ports lint bench fuzz pictures reference manual run-packages dev-packages ports-packages bench-packages

demo: .venv/.run
	$(BIN)/microcosm render tunnel -o demo.png --start 2
	$(BIN)/microcosm render hello-world -o demo.mp4 --size 640x360 --fps 24 --start 196 --duration 2

intro: .venv/.run
	$(BIN)/microcosm pack hello-world -o hello-world.bin --quick --report

setup: .venv/.dev

# The background takes whatever time the other tests leave, since some of those listen to a clock.
test: setup
	$(MAKE) --jobs 2 --output-sync --keep-going test-foreground test-background

test-foreground: setup
	$(BIN)/pytest -m 'not slow and not background'

test-background: setup
	nice -n 19 $(BIN)/pytest -m 'background and not slow' -p no:cacheprovider

test-slow: .venv/.path-tracer
	$(BIN)/pytest -m 'slow and not ports'

test-ports: setup ports-packages
	$(BIN)/pytest -m ports --verbose

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: setup $(PEERS:%=build/%/.installed)
	$(PIP) pedalboard
	$(BIN)/python benchmarks/run.py

fuzz: setup
	$(PIP) atheris
	for parser in glsl json isf osc volume rocket track messages tweaks svg midi \
		a-glb a-gltf a-obj text-ply binary-ply text-stl binary-stl; do \
		$(BIN)/python tests/fuzz.py $$parser -max_total_time=$(FUZZ_S) || exit; done

reference: setup
	$(BIN)/python docs/reference

manual: setup
	$(BIN)/mkdocs build --strict

pictures: .venv/.path-tracer
	$(BIN)/python docs/pictures.py

.venv/.run: pyproject.toml constraints.txt | run-packages
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --no-compile -e '.[live,type]'
	touch $@

.venv/.dev: pyproject.toml constraints.txt | dev-packages
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) -e '.[dev]'
	touch $@ .venv/.run

.venv/.path-tracer: .venv/.dev
	$(PIP) -e '.[path-tracer]'
	touch $@

# Each of the benchmarks' peers has an environment of its own, so that its needs never limit ours.
build/%/.installed: constraints.txt | bench-packages
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check $(NEEDS_$*)
	touch $@

NEEDS_pygfx := -c constraints.txt pygfx
NEEDS_shaderflow := shaderflow==0.12.0
NEEDS_wgpu-shadertoy := wgpu-shadertoy==0.2.0 wgpu==0.22.2

run-packages dev-packages ports-packages bench-packages:
	@PYTHON="$(PYTHON)" sh scripts/system-packages.sh $(@:-packages=)
