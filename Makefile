PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
DJHTML := $(BIN)/djhtml templates --tabwidth 2 --extra-block partialdef,endpartialdef
LOCK := uv pip compile --quiet --universal --generate-hashes --python-version 3.11 --custom-compile-command "make lock"

.PHONY: run test test-fast lint format lock bench bench-quick screenshots

run: .venv/installed ## `make run LAN=1` opens it to the room; ARGS passes any other option
	@exec $(BIN)/psiweb serve $(if $(LAN),--lan) $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

test-fast: .venv/installed-dev ## without browsers, real servers and the tests marked slow
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not slow" tests/rules tests/web $(ARGS)

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	$(DJHTML)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(DJHTML) --check
	$(BIN)/djlint --lint templates
	@! LC_ALL=C.UTF-8 grep -rnE '^.{161}' templates || (echo 'Those template lines pass 160 columns.' && false)
	$(BIN)/mypy
	$(BIN)/lint-imports

lock:
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) --extra dev -c requirements.txt pyproject.toml -o requirements-dev.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Psiweb needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(PIP) -r requirements.txt
	$(PIP) --no-deps -e .
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(PIP) -r requirements-dev.txt
	@touch $@

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

bench-quick: .venv/installed-dev
	$(BIN)/python -m benchmarks --quick

screenshots: .venv/installed-dev
	$(BIN)/python -m docs.retake
