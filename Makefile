PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LOWEST ?= .venv-lowest

.PHONY: run site test test-lowest check bench

run: $(VENV)/.installed-requirements
	$(BIN)/streamlit run app.py $(FLAGS)

# Needs Node.js. FLAGS are those of `boundary-lab site`: see docs/site.md.
site: $(VENV)/.installed-requirements
	$(BIN)/python -m ui.server.launch site dist/site $(FLAGS)

# A process for each core, so one BLAS thread in each. FLAGS="-n 0" runs them in one process.
test: $(VENV)/.installed-requirements-dev node_modules
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest -n logical --maxprocesses 4 --dist worksteal $(FLAGS)

# The tests of core and player, with each package at the lowest version that requirements.txt allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	sed 's/>=/==/' requirements.txt > $(LOWEST)/lowest.txt
	$(LOWEST)/bin/python -m pip install --quiet -r requirements-dev.txt -c $(LOWEST)/lowest.txt
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(LOWEST)/bin/pytest core player tests/core tests/player $(FLAGS)

# Needs Node.js.
check: $(VENV)/.installed-requirements-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent check

bench: $(VENV)/.installed-requirements-dev
	$(BIN)/python -m benchmarks $(FLAGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed-%: %.txt requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r $<
	touch $@

# The accessibility tests take axe-core from here, and say so if they are skipped for want of it.
node_modules: package-lock.json
	-@if command -v npm >/dev/null; then npm ci --silent && touch $@; fi
