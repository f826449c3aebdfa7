# Format, clang-tidy, shellcheck, the rules of the architecture, and warnings as errors.

C_FILES = $(filter $(ONLY)%,$(sort $(shell find server proto clients/c tests -name '*.[ch]')))
SCRIPTS = $(shell grep -rlE '^.!/usr/bin/env bash' .ci tests configs clients --exclude-dir=node_modules)

# The analyser's usual budget of paths doubles the time.
TIDY := clang-tidy --quiet $(addprefix --extra-arg=,-fno-caret-diagnostics \
  -Xclang -analyzer-config -Xclang max-nodes=50000)

ALL_OBJECTS := $(WORLD_OBJECTS) $(HOSTED_OBJECTS) $(STEPPER_OBJECTS) $(FIRMWARE_OBJECTS) $(PROBE_OBJECTS) \
  $(call objects_of,tests/package/game/game.c)
LINTED_OBJECTS := $(filter $(BUILD)/obj/$(ONLY:.c=.)%,$(ALL_OBJECTS))
UNBUILT_SOURCES = $(foreach source,$(filter %.c,$(C_FILES)),\
  $(if $(filter $(BUILD)/obj/$(source:.c=).%,$(ALL_OBJECTS)),,$(source)))
LINT_STEPS := $(if $(filter $(ONLY)%,clients/web tests/web),lint-web) \
  lint-format lint-scripts lint-clang lint-gcc lint-neon lint-bullet lint-self-test

.PHONY: lint format $(LINT_STEPS) linted-objects linted-neon-objects linted-rules
lint:
	@.ci/packages install build test lint bench
	@$(MAKE) $(PARALLEL) --keep-going --output-sync=target $(LINT_STEPS)
	@echo "lint: clean"

format:
	@.ci/packages install lint
	$(quiet)clang-format -i $(C_FILES) tests/bench/bullet.cpp

lint-format:
	$(quiet)clang-format --dry-run --Werror $(C_FILES)

lint-scripts:
	$(quiet)shellcheck $(SCRIPTS)
	$(quiet)$(PYTHON) -m flake8 --max-line-length 100 $(wildcard tests/*/*.py)

lint-self-test:
	$(quiet)tests/lint/rules-test

# Some of gcc's warnings need its optimiser. The rules need objects that no optimiser has touched.
# CI names the folder that its tests were built in, where the same warnings were errors.
GCC_BUILD ?= $(BUILD)/lint/gcc
lint-gcc:
	@$(MAKE) BUILD=$(GCC_BUILD) CC=gcc CFLAGS=-O2 WERROR=1 linted-objects
lint-clang:
	@$(MAKE) BUILD=$(BUILD)/lint/clang CC=clang CFLAGS=-O0 WERROR=1 ANALYZE="$(TIDY)" linted-rules
lint-neon:
	@$(MAKE) BUILD=$(BUILD)/lint/neon CC=clang CFLAGS=-O0 WERROR=1 ANALYZE="$(TIDY)" \
	  TARGET_FLAGS="--target=aarch64-linux-gnu -isystem /usr/aarch64-linux-gnu/include" \
	  linted-neon-objects

linted-objects: $(LINTED_OBJECTS)
	@$(if $(strip $(UNBUILT_SOURCES)),echo "no target builds:" $(UNBUILT_SOURCES) >&2; false,:)
linted-neon-objects: $(filter %_neon.o,$(LINTED_OBJECTS))
	@:
linted-rules: $(LINTED_OBJECTS)
	$(quiet)tests/lint/rules $^

ifdef ANALYZE
$(LINTED_OBJECTS): .clang-tidy

# Each check in a test forks the analyser's paths, and one of the two only reports.
$(BUILD)/obj/tests/%.o: override ANALYZE := $(subst max-nodes=50000,max-nodes=10000,$(ANALYZE))

# A kernel has no `#if`, so the analyser sees it in one float and one fixed variant. The first of
# them goes through in every variant, and with it each variant's headers.
SAMPLE_KERNEL := $(BUILD)/obj/$(basename $(firstword $(KERNEL_SOURCES)))
KERNEL_OBJECTS := $(filter $(patsubst %.c,$(BUILD)/obj/%.%,$(KERNEL_SOURCES)),$(WORLD_OBJECTS))
$(filter-out $(SAMPLE_KERNEL).% %.float_scalar.o %.fixed_sse2.o,$(KERNEL_OBJECTS)): override ANALYZE :=
endif
