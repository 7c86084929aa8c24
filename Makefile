# Needs only Python 3.11 or later. Everything is installed into .venv, at the versions in constraints.txt.
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
PORT ?= 8000
BIN := .venv/bin
COMMA := ,

.PHONY: demo serve test faults languages lint pins

demo: .venv/installed
	$(BIN)/dittograph serve --demo --port $(PORT)

serve: .venv/installed
	$(BIN)/dittograph serve --port $(PORT)

# For some of the tests: make test ARGS="tests/accounts -x". With -n0 they run in one process.
# Files go out in their order, so that each process starts the browser once, and the quickest tests come last.
test: .venv/installed-dev
	$(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

# Kills, restarts and loads on the running product. It needs PostgreSQL's and Redis's programs, and takes minutes.
faults: .venv/installed-dev
	$(BIN)/pytest tests/faults -m '' $(ARGS)

# Awkward sentences through every language's real pipeline. The first time, it downloads 2 GB.
languages: .venv/installed-dev
	$(call install,.[dev$(COMMA)chinese$(COMMA)japanese])
	$(BIN)/pytest tests/similarity/engine/language/test_languages.py -m '' $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change to the dependencies. ARGS=--upgrade also moves the others on.
pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt $(ARGS)

$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Dittograph needs Python 3.11 or later. Name yours: make PYTHON=/path/to/python"; exit 2; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# uv is several times quicker, but only pip reads a mirror or a proxy from pip's own configuration.
install = $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -c constraints.txt -e '$(1)' \
	|| $(BIN)/python -m pip install -c constraints.txt -e '$(1)'

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(call install,.)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(call install,.[dev])
	@touch $@ .venv/installed
