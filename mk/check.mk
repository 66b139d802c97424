# Linters and tests.

C_FILES := $(shell find sw sim examples -name '*.[ch]' -o -name '*.cpp')
PYTEST := pytest --numprocesses $(JOBS) --dist loadfile
LINTERS := lint-python lint-scala lint-verilog lint-c

.PHONY: test test-full lint format $(LINTERS)

test: lint all dist ## Run the linters, the type checker and every test that fits in CI
	$(PYTEST) -m 'not full'

test-full: lint all dist build/ecp5/Sealcore.json ## The same, with the long tests
	$(PYTEST)

lint: $(LINTERS) ## Run the linters and the type checker

lint-python: | $(TOOLS)
	$(call step,Checking Python)
	ruff check --quiet
	ruff format --quiet --diff
	mypy --no-error-summary

lint-scala: | .tools/java.ok
	$(call step,Checking Scala)
	$(SBT) scalafmtCheckAll scalafmtSbtCheck

lint-verilog: $(RTL)
	$(call step,Checking Verilog)
	verilator --lint-only --quiet --top-module Sealcore $(RTL)

lint-c: firmware-headers $(SIMULATOR)
	$(call step,Checking C)
	clang-format --dry-run --Werror $(C_FILES)
	$(call logged,clang-tidy --quiet $(LIBRARY_SOURCES) $(SERVER_SOURCES) sw/firmware/bios/*.c \
	  examples/groth16/main.c sim/footprint/*.c -- $(FIRMWARE_FLAGS),build/tidy.log)
	$(call logged,clang-tidy --quiet sim/soc/harness.cpp -- $(HARNESS_FLAGS) -DVM_TRACE=0 -isystem build/sim \
	  $(addprefix -isystem $(PREFIX)/share/verilator/,include include/vltstd),build/tidy.log)

format: | $(TOOLS) .tools/java.ok ## Format every source file
	ruff check --quiet --fix-only
	ruff format --quiet
	clang-format -i $(C_FILES)
	$(SBT) scalafmtAll scalafmtSbt
