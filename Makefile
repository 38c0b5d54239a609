PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
KERNELS := $(wildcard solver_fca/kernels/*/*.py solver_fca/kernels/*/*.pxd)
# gcc 14 turns a warning in pyeda into an error.
PYEDA_FLAGS := CFLAGS="$$CFLAGS -Wno-incompatible-pointer-types"

.PHONY: demo test docs wheel lint build benchmark sanitize clean

demo: build  ## The ten most stable concepts of the karate network
	@$(BIN)/solver-fca stability karate --top 10

test: build lint docs  ## Everything that CI checks
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

docs: build  ## The manual as a site
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir docs . build/site
	cp build/site/README.html build/site/index.html

wheel: $(VENV)/.installed  ## For Linux machines that have no compiler
	$(BIN)/pip install --quiet auditwheel build patchelf
	rm -rf build/wheel && $(BIN)/python -m build --outdir build/wheel
	PATH="$(abspath $(BIN)):$$PATH" auditwheel repair --wheel-dir dist build/wheel/*.whl

build: $(VENV)/.built
	@$(BIN)/python -m compileall -q solver_fca

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PYEDA_FLAGS) $(BIN)/pip install --quiet pyeda==0.29.0
	PYTHONWARNINGS="ignore:Editable installation" $(BIN)/pip install --quiet --editable ".[all,dev]"
	touch $@ $(VENV)/.built

$(VENV)/.built: $(VENV)/.installed $(KERNELS) setup.py
	@if [ -n "$$(find $^ -newer $@)" ]; then $(BIN)/python setup.py --quiet build_ext --inplace; fi
	@touch $@

benchmark: build  ## Needs SOLVER_FCA_DATA; rewrites the tables in docs/performance.md
	$(BIN)/python -m benchmarks $(SUITES)

# Each check builds its own kernels in a copy of the tree, and runs the tests that exercise them.
KERNEL_TESTS := tests/lattice tests/stability tests/implications tests/polyadic tests/formats tests/contexts \
	tests/rules tests/factors tests/communities tests/drawing/test_diagram.py
ASAN := LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 PYTHONMALLOC=malloc

sanitize: sanitize-bounds sanitize-address  ## The kernels' tests with bounds checks, then with AddressSanitizer

sanitize-%: $(VENV)/.installed
	rm -rf build/$* && mkdir -p build/$*
	tar -c --exclude='*.so' --exclude=__pycache__ solver_fca tests setup.py pyproject.toml README.md LICENSE | tar -x -C build/$*
	cd build/$* && SOLVER_FCA_CHECKS=$* $(abspath $(BIN))/python setup.py --quiet build_ext --inplace
	cd build/$* && $(if $(filter address,$*),$(ASAN)) $(abspath $(BIN))/python -m pytest -W error::pytest.PytestUnraisableExceptionWarning $(KERNEL_TESTS)

clean:
	rm -rf $(VENV) build dist *.egg-info solver_fca/kernels/*.so solver_fca/kernels/*/*.so
