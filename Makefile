PYTHON ?= python3
BIN := .venv/bin
# Folders are listed too, so that deleting a file also rebuilds.
SOURCES := pyproject.toml setup.py \
	$(shell find sim $(wildcard decks experiments) -name __pycache__ -prune -o -print)

.PHONY: demo test lint benchmark notebooks clean

demo: .venv/.built
	$(BIN)/tenbin demo

test: .venv/.built .venv/.test
	TENBIN_EXPECT_COMPILED=1 TENBIN_CACHE=$(CURDIR)/.venv/cache $(BIN)/pytest -q -n auto

lint: .venv/.built .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict sim
	$(BIN)/lint-imports

benchmark: .venv/.built .venv/.benchmark
	$(BIN)/python benchmarks/speed.py

# Reruns every notebook at full size, in place, and redraws docs/images. It takes a few minutes.
notebooks: .venv/.built .venv/.notebooks
	$(BIN)/python notebooks/rerun.py

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# The wheel is built from the source distribution, so the tests try what a release would ship.
.venv/.built: $(SOURCES) | $(BIN)/pip
	@echo "Compiling Tenbin. This takes a few minutes."
	@rm -rf dist *.egg-info
	$(BIN)/pip install --quiet build
	$(BIN)/python -m build > .venv/build.log 2>&1 || { cat .venv/build.log; exit 1; }
	$(BIN)/pip install --quiet dist/*.whl
	$(BIN)/pip install --quiet --force-reinstall --no-deps dist/*.whl
	@touch $@

# Installs one extra's packages without compiling the project again.
.venv/.test .venv/.lint .venv/.benchmark .venv/.notebooks: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('$<', 'rb'))\
	['project']['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(BIN)/pip install --quiet -r $@.txt
	@touch $@
