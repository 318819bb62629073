PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check

run: .venv/.run
	$(BIN)/dreamtable serve --lan $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.run

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
