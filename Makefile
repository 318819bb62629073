PYTHON ?= python3
BIN := .venv/bin
PRETTIER := node_modules/.bin/prettier --log-level warn "{src,scripts,benchmarks}/**/*.{js,ts,css}"

.PHONY: run test check format web docs bench

run: .venv/.run
	$(BIN)/dreamtable serve --lan $(ARGS)

test: .venv/.dev node_modules/.package-lock.json
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node scripts/build_web.js --check
	node scripts/check_browsers.js
	node_modules/.bin/tsc
	$(PRETTIER) --check

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format --quiet .
	$(PRETTIER) --write

web: .venv/.run node_modules/.package-lock.json
	node scripts/build_web.js

docs: .venv/.dev
	$(BIN)/python -m scripts.rules_page
	$(BIN)/python -m scripts.screenshots

bench: .venv/.bench benchmarks/peer/node_modules/.package-lock.json
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.run

.venv/.bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev,bench]'
	touch $@ .venv/.dev .venv/.run

benchmarks/peer/node_modules/.package-lock.json: benchmarks/peer/package.json
	cd benchmarks/peer && npm install --no-package-lock --no-audit --no-fund
	touch $@

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
