# Every target does its own set-up.
PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS ?= main_text crawl lyrics jobs cooccurrence imports features fleet scale
SCALE ?= 1

.PHONY: demo install test lint format docs lock bench soak

demo: install
	$(BIN)/entrawl demo

install: .venv/installed
	@scripts/need redis

test: install .venv/installed-dev
	@scripts/need postgres chromium
	$(BIN)/pytest --numprocesses=3 --dist=loadfile $(TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: .venv/installed
	$(BIN)/python -m scripts.command_reference > docs/commands.md

lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev -o requirements.lock

bench: install .venv/installed-dev .venv-peers/installed
	@scripts/need postgres nginx
	@set -e; for name in $(BENCHMARKS); do echo "## $$name"; $(BIN)/python -m benchmarks.$$name --scale $(SCALE); done

soak: install .venv/installed-dev
	@scripts/need postgres
	$(BIN)/python -m benchmarks.soak --scale $(SCALE)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.lock --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[dev]'
	@touch $@

# The peers stay out of the product's environment.
.venv-peers/installed: benchmarks/peers/requirements.txt training/requirements.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet $(addprefix --requirement ,$^)
	@touch $@
