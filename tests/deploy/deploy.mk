# The server in production: its threads, its metrics, what deploys it, and what it costs.

TOOLS := $(BUILD)/tools
WITH_TOOLS := PATH="$(abspath $(BUILD)):$(abspath $(TOOLS))/bin:$$PATH"
THREADS := $(BUILD)/threads$(if $(WHOLE),-whole)
THREADED_TESTS := hosting cli_serve side_by_side_have_threads
THREAD_SHARDS := $(SHARDS:%=test-threads-%)

$(BUILD)/bench-hosting: $(HOSTING_BENCH_OBJECTS) \
  $(call objects_of,$(addprefix tests/support/,main.c operator.c process.c)) \
  $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS) -lcunit)

.PHONY: test-threads $(THREAD_SHARDS) test-deploy test-cluster bench-hosting soak
# The tests run the programs that lie beside them, so only the server needs the sanitizer. The world
# library has no threads and takes longest to build, so it gets it only with WHOLE=1.
test-threads:
	@.ci/packages install build test
	@$(MAKE) $(PARALLEL) $(BUILD)/hawser-tests $(EXAMPLES)
	@$(MAKE) $(PARALLEL) BUILD=$(THREADS) CFLAGS="$(if $(WHOLE),-Og,-O0) -g1 -fsanitize=thread" \
	  $(if $(WHOLE),,WORLD_OBJECTS="$(WORLD_OBJECTS)") $(THREADS)/hawser
	@cp -r $(BUILD)/hawser-tests $(BUILD)/examples $(THREADS)/
	@$(MAKE) --no-print-directory --output-sync=target -j$(words $(SHARDS)) $(THREAD_SHARDS)

# ThreadSanitizer cannot start under the widest address randomisation.
$(THREAD_SHARDS): test-threads-%:
	$(quiet)SHARD=$*/$(words $(SHARDS)) $(shell setarch -R true 2>/dev/null && echo setarch -R) \
	  $(THREADS)/hawser-tests $(THREADED_TESTS)

test-deploy test-cluster: test-%:
	@.ci/packages install build deploy
	@$(MAKE) $(PARALLEL) $(BUILD)/hawser
	@tests/deploy/tools $(TOOLS) helm $(if $(filter deploy,$*),promtool,kubectl kube-apiserver etcd)
	@$(foreach script,$(if $(filter deploy,$*),metrics chart,cluster),$(WITH_TOOLS) tests/deploy/$(script) &&) true

bench-hosting soak:
	@.ci/packages install build test
	@$(MAKE) $(PARALLEL) $(BUILD)/hawser $(BUILD)/bench-hosting
	$(BUILD)/bench-hosting $(if $(filter soak,$@),soak.,bench.)
