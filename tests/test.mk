# The CUnit tests, plain and under sanitizers. TESTS="scene cli" picks tests by parts of their names.

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fno-omit-frame-pointer

# For tests/support/famine.c.
FAMINE_FLAGS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

# Each build's tests run in parts, so that no core waits for another's last tests.
SHARDS := 1 2 3 4 5 6
TEST_SHARDS := $(SHARDS:%=test-shard-%)

.PHONY: test test-plain test-sanitized $(TEST_SHARDS)
test:
	@.ci/packages install build test
	@$(MAKE) $(PARALLEL) --output-sync=target test-sanitized test-plain test-hashes

test-plain: $(TEST_SHARDS)
$(TEST_SHARDS): test-shard-%: $(BUILD)/hawser $(EXAMPLES) $(BUILD)/hawser-tests
	SHARD=$*/$(words $(SHARDS)) $(BUILD)/hawser-tests $(TESTS)

test-sanitized:
	@$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS="-O1 -g1 $(SANITIZERS)" test-plain

.PHONY: test-docs
test-docs: all
	@$(PYTHON) -B tests/docs/references.py $(BUILD)/hawser
	@CC="$(CC)" tests/docs/run $(BUILD)
