PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test

demo: $(VENV)/.plain
	$(BIN)/amrsum summarize assets/flood --cite

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 2 --dist loadfile

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.plain: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

# The parser's export is tested with this torch.
$(VENV)/.dev: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet torch==2.13.0 --editable ".[dev]"
	touch $@
