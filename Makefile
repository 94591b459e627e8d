PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test check bench

run: $(VENV)/.installed-requirements
	$(BIN)/streamlit run app.py $(FLAGS)

test: $(VENV)/.installed-requirements-dev node_modules
	$(BIN)/pytest $(FLAGS)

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
