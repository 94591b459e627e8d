PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LOWEST ?= .venv-lowest
NEWEST ?= .venv-newest

# pip builds a package that has no wheel in an environment of its own, which only these variables
# reach. Older versions of pip read the first there, and newer ones the second.
LOCKED = PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt
# There is a process for each core, so each has one BLAS thread. FLAGS="-n 0" uses one process.
ONE_THREAD = OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
PYTEST = $(ONE_THREAD) $(BIN)/pytest -n logical --maxprocesses 4 --dist worksteal

.PHONY: run site test test-extended test-all test-lowest check bench lock

run: $(VENV)/.installed-requirements
	$(BIN)/streamlit run app.py $(FLAGS)

# Needs Node.js. FLAGS are those of `boundary-lab site`: see docs/site.md.
site: $(VENV)/.installed-requirements
	$(BIN)/python -m ui.server.launch site dist/site $(FLAGS)

# Every test that needs no browser, and the journeys in Chromium.
test: $(VENV)/.installed-requirements-dev $(if $(shell command -v npm),node_modules)
	$(PYTEST) -m "not extended" $(FLAGS)

# Exactly the tests that `make test` leaves out.
test-extended: $(VENV)/.installed-requirements-dev node_modules
	$(PYTEST) -m extended $(FLAGS)

test-all: $(VENV)/.installed-requirements-dev node_modules
	$(PYTEST) $(FLAGS)

# The tests of core and player, with each package at the lowest version that requirements.txt allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	sed 's/>=/==/' requirements.txt > $(LOWEST)/lowest.txt
	$(LOWEST)/bin/python -m pip install --quiet -r requirements-dev.txt -c $(LOWEST)/lowest.txt
	$(ONE_THREAD) $(LOWEST)/bin/pytest core player tests/core tests/player $(FLAGS)

# Needs Node.js.
check: $(VENV)/.installed-requirements-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent check

bench: $(VENV)/.installed-requirements-dev
	$(BIN)/python -m benchmarks $(FLAGS)

# Locks the newest versions that the ranges allow, and tests them in a new environment.
lock:
	$(PYTHON) -m venv --clear $(NEWEST)
	$(NEWEST)/bin/python -m pip install --quiet uv
	$(NEWEST)/bin/uv pip compile requirements-dev.txt --output-file constraints.txt --upgrade \
		--universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" --quiet
	npm update --package-lock-only --silent
	$(MAKE) check test-all VENV=$(NEWEST)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed-%: %.txt requirements.txt constraints.txt | $(BIN)/python
	$(LOCKED) $(BIN)/python -m pip install --quiet -r $<
	touch $@

# The accessibility tests take axe-core from here, and say so if they are skipped for want of it.
node_modules: package-lock.json
	-@if command -v npm >/dev/null; then npm ci --silent && touch $@; fi
