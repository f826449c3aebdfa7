# The CUnit tests, plain and under sanitizers. TESTS="scene cli" picks tests by parts of their names.

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fno-omit-frame-pointer

.PHONY: test test-plain test-sanitized
test:
	@.ci/packages install build test
	@$(MAKE) $(PARALLEL) --output-sync=target test-sanitized test-plain test-hashes

test-plain: all $(BUILD)/hawser-tests
	$(BUILD)/hawser-tests $(TESTS)

test-sanitized:
	@$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS="-O1 -g $(SANITIZERS)" test-plain
