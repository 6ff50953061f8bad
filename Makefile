# `make demo` and `make test` install what they need, mostly into this folder.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -c constraints.txt
export PATH := $(PATH):$(CURDIR)/.tools/bin
# Container images often set this, and each of the tests' many processes would then compile afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench-tools sample-logs constraints

demo: .venv/.product
	@$(BIN)/tprlab demo

test: .venv/.dev
	.ci/install-browsers
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	npx tsc
	npx prettier --check study/editor dashboards/assets

# The peers that benchmarks/ measures against.
bench-tools: .venv/.dev
	$(BIN)/python -m pip install --editable '.[bench]'

sample-logs: .venv/.product
	rm -rf build/sample sample_logs/demo
	$(BIN)/tprlab new build/sample
	$(BIN)/tprlab rehearse build/sample --participants 12
	$(BIN)/tprlab analyze build/sample --out build/sample/out
	mkdir sample_logs/demo
	cp build/sample/rehearsal.sqlite sample_logs/demo

constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --extra dev --no-annotate --no-header \
		--output-file constraints.txt pyproject.toml

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 15) and sys.exit("tprlab needs Python 3.15 or later. Name one: make demo PYTHON=python3.15")'
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet -c constraints.txt uv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/uv
	@echo "Installing tprlab into .venv; this takes a minute, once."
	@$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.product

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
