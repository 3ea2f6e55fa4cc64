PYTHON ?= python3
BIN := .venv/bin
# Folders are listed too, so that deleting a file also rebuilds.
SOURCES := pyproject.toml setup.py c_layout.py c_shortcuts.py \
	$(shell find sim decks experiments -name __pycache__ -prune -o -print)
TASKS := demo test lint benchmark notebooks
# A task's packages are installed while the core compiles. Two tasks at once would share one pip.
MAKEFLAGS += --jobs=$(if $(word 2,$(MAKECMDGOALS)),1,2)

.PHONY: $(TASKS) docs messages clean

demo: .venv/.built .venv/.demo
	$(BIN)/tenbin demo

test: .venv/.built .venv/.test .venv/.example
	TENBIN_EXPECT_COMPILED=1 TENBIN_CACHE=$(CURDIR)/.venv/cache $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mkdocs build --strict

docs: .venv/.lint
	$(BIN)/mkdocs build --strict

# Brings the Japanese catalogue into step with the source, and lists what is left to translate.
messages: .venv/.lint
	$(BIN)/python translations.py

# For example: make benchmark OPTIONS="--against HEAD~1 --quick"
benchmark: .venv/.built .venv/.benchmark
	$(BIN)/python benchmarks/speed.py $(OPTIONS)

# Reruns every notebook at full size, in place, and redraws docs/images. It takes a few minutes.
notebooks: .venv/.built .venv/.notebooks
	$(BIN)/python notebooks/rerun.py

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/pyproject-build:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet build

# The wheel is built from the source distribution, so the tests try what a release would ship.
.venv/.built: $(SOURCES) | $(BIN)/pyproject-build
	@echo "Compiling Tenbin. This takes a few minutes."
	@rm -rf dist *.egg-info
	$(BIN)/python -m build > .venv/build.log 2>&1 || { cat .venv/build.log; exit 1; }
	$(BIN)/pip install --quiet --force-reinstall --no-deps dist/*.whl
	@touch $@

# It is built from a copy, so that the build leaves nothing in the checkout.
.venv/.example: $(shell find examples -name __pycache__ -prune -o -print) | .venv/.built .venv/.test
	@rm -rf .venv/example && cp -R examples/brawl .venv/example
	$(BIN)/pip install --quiet --force-reinstall --no-deps .venv/example
	@touch $@

# The packages that one task needs: the project's own, and those of the extra of that name.
$(TASKS:%=.venv/.%): .venv/.%: pyproject.toml | $(BIN)/pyproject-build
	$(BIN)/python -c "import tomllib; project = tomllib.load(open('$<', 'rb'))['project']; \
	print(*project['dependencies'], *project['optional-dependencies'].get('$*', []), sep='\n')" > $@.txt
	$(BIN)/pip install --quiet -r $@.txt
	@touch $@
