# Needs only Python 3.15 or later. Everything else is installed into .venv, at the versions in uv.lock.
PYTHON ?= python3
BIN := .venv/bin
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo $(BIN)/uv)
PARALLEL := $(BIN)/pytest --numprocesses auto --maxprocesses 8 --maxschedchunk 4
export UV_PROJECT_ENVIRONMENT := $(CURDIR)/.venv

.PHONY: run test drills lint format bench uv

run: .venv/run.stamp
	@exec $(BIN)/rushlight serve $(ARGS)

test: .venv/dev.stamp
	$(PARALLEL) $(ARGS)

# What `make test` only samples: every fault, access and accessibility check. It takes some minutes.
drills: .venv/dev.stamp
	DRILLS=1 $(BIN)/pytest tests/faults $(ARGS)
	DRILLS=1 $(PARALLEL) tests/access tests/browser/test_accessibility.py $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates rules --lint
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: .venv/dev.stamp
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

.venv/run.stamp: pyproject.toml uv.lock | uv
	$(UV) sync --frozen --inexact --no-dev
	@touch $@

.venv/dev.stamp: pyproject.toml uv.lock | uv
	$(UV) sync --frozen --inexact
	@touch $@ .venv/run.stamp

# Without uv, pip fetches it. Debian's Python may lack `ensurepip`, and then the system's pip does.
uv:
	@$(UV) --version >/dev/null 2>&1 && test -x $(BIN)/python || { \
	  $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
	    { echo "Rushlight needs Python 3.15 or later. Name one, as in: make run PYTHON=python3.15" >&2; exit 1; }; \
	  $(PYTHON) -m venv --without-pip .venv; }
	@$(UV) --version >/dev/null 2>&1 || \
	  { $(BIN)/python -m ensurepip >/dev/null 2>&1 && $(BIN)/python -m pip install --quiet uv; } || \
	  $(PYTHON) -m pip --python $(BIN)/python install --quiet uv || \
	  { echo "Could not install uv. Install it, or pip (on Debian: apt install python3-venv), and try again." >&2; exit 1; }
