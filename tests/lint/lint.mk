# Format, clang-tidy, shellcheck, the rules of the architecture, and warnings as errors.

C_FILES = $(filter $(ONLY)%,$(sort $(shell find server proto clients/c tests -name '*.[ch]')))
SCRIPTS = $(shell grep -rlE '^.!/usr/bin/env bash' .ci tests)

# The analyser's usual budget of paths doubles the time, with a kernel seen in ten variants.
TIDY := clang-tidy --quiet $(addprefix --extra-arg=,-fno-caret-diagnostics \
  -Xclang -analyzer-config -Xclang max-nodes=50000)

ALL_OBJECTS := $(WORLD_OBJECTS) $(HOSTED_OBJECTS) $(STEPPER_OBJECTS)
LINTED_OBJECTS := $(filter $(BUILD)/obj/$(ONLY)%,$(ALL_OBJECTS))
UNBUILT_SOURCES = $(foreach source,$(filter %.c,$(C_FILES)),\
  $(if $(filter $(BUILD)/obj/$(source:.c=).%,$(ALL_OBJECTS)),,$(source)))
LINT_STEPS := lint-format lint-scripts lint-clang lint-gcc lint-neon lint-bullet lint-self-test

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

lint-self-test:
	$(quiet)tests/lint/rules-test

# Some of gcc's warnings need its optimiser. The rules need objects that no optimiser has touched.
lint-gcc:
	@$(MAKE) BUILD=$(BUILD)/lint/gcc CC=gcc CFLAGS=-O2 WERROR=1 linted-objects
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
endif
