PYTHON ?= python3
BIN := .venv/bin
PRETTIER := node_modules/.bin/prettier --log-level warn "{src,scripts,benchmarks}/**/*.{js,ts,css}"

# A .venv that has never worked is thrown away, in case its Python was the trouble.
START_AFRESH := { test -f .venv/.run || rm -rf .venv; exit 1; }

.PHONY: run test check format web messages docs bench

run: .venv/.run
	$(BIN)/dreamtable serve --lan $(ARGS)

test: .venv/.dev node_modules/.package-lock.json
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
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

messages: .venv/.dev
	$(BIN)/python -m scripts.catalogues $(ARGS)

docs: .venv/.dev
	$(BIN)/python -m scripts.rules_page
	$(BIN)/python -m scripts.screenshots
	$(BIN)/python -m scripts.pictures

bench: .venv/.bench benchmarks/peer/node_modules/.package-lock.json
	$(BIN)/python -m benchmarks $(ARGS)

# Marked only once it is whole, so that a failed attempt is made afresh.
.venv/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "Dreamtable needs Python 3.11 or later, and $(PYTHON) is older or missing." >&2; \
	  echo "Name another, as in: make run PYTHON=python3.13" >&2; \
	  echo "Or let uv fetch one: uv run dreamtable serve --open --lan" >&2; exit 1; }
	$(BIN)/python -c 'import pip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	  || $(PYTHON) -m venv --clear .venv
	touch $@

.venv/.run: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install --quiet --editable . || $(START_AFRESH)
	touch $@

.venv/.dev: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install --quiet --editable '.[dev]' || $(START_AFRESH)
	touch $@ .venv/.run

.venv/.bench: pyproject.toml | .venv/.made
	$(BIN)/python -m pip install --quiet --editable '.[dev,bench]'
	touch $@ .venv/.dev .venv/.run

benchmarks/peer/node_modules/.package-lock.json: benchmarks/peer/package.json
	cd benchmarks/peer && npm install --no-package-lock --no-audit --no-fund
	touch $@

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
