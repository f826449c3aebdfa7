# The benchmark beside Bullet, which nothing else links; its chart; and the count of instructions.

BULLET_FLAGS := -std=c++17 $(filter-out %-prototypes,$(WARNINGS)) $(INCLUDES) \
  -isystem /usr/include/bullet
BULLET_LIBS := -lBulletSoftBody -lBulletDynamics -lBulletCollision -lLinearMath

$(BUILD)/bench-bullet: tests/bench/bullet.cpp $(filter-out %/main.o,$(COMMAND_OBJECTS)) \
  $(SERVER_OBJECTS) $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(quiet)$(CXX) $(BULLET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(BULLET_LIBS) $(SERVER_LIBS) -o $@

# Without debugging information, whose newer forms valgrind cannot read.
$(BUILD)/bench-steps: $(BENCH_OBJECTS) \
  $(call objects_of,server/cmd/bench_workloads.c server/cmd/fail.c) $(BUILD)/libhawser.a
	$(call link,-Xlinker -S)

COMPILER_NAME = $(shell echo __clang_major__ __GNUC__ | $(CC) -E -P - | \
  awk '{ print $$1 + 0 ? "clang-" $$1 : "gcc-" $$2 }')
COUNTED_BUILD = $(strip $(COMPILER_NAME) $(firstword $(subst -, ,$(MACHINE))) $(filter-out -g%,$(CFLAGS)))

.PHONY: bench bench-chart bench-arithmetic test-instructions pin-instructions lint-bullet
bench:
	@.ci/packages install build bench
	@$(MAKE) $(PARALLEL) $(BUILD)/bench-bullet
	$(BUILD)/bench-bullet --save $(BUILD)/bench.json $(BENCH_FLAGS)
	$(if $(BENCH_FLAGS),,@$(MAKE) --no-print-directory bench-hosting)
	$(if $(BENCH_FLAGS),,@$(MAKE) --no-print-directory bench-web)

.PHONY: bench-loading
bench-loading: $(BUILD)/hawser
	@tests/bench/loading $<

bench-chart:
	@test -s $(BUILD)/bench.json || $(MAKE) --no-print-directory bench
	awk -f tests/bench/chart.awk $(BUILD)/bench.json >$(BUILD)/chart.svg
	@mv $(BUILD)/chart.svg docs/cost-and-stretch.svg

test-instructions pin-instructions:
	@.ci/packages install build count
	@$(MAKE) $(PARALLEL) $(BUILD)/bench-steps
	@tests/bench/instructions $(if $(filter pin-%,$@),store,check) $(BUILD)/bench-steps \
	  tests/bench/instructions.txt "$(COUNTED_BUILD)"

bench-arithmetic:
	@.ci/packages install build count
	@$(MAKE) $(PARALLEL) $(BUILD)/bench-steps
	@tests/bench/arithmetic $(BUILD)/bench-steps

lint-bullet:
	$(quiet)clang-format --dry-run --Werror tests/bench/bullet.cpp
	$(quiet)$(CXX) $(BULLET_FLAGS) -Werror -fsyntax-only tests/bench/bullet.cpp
	$(quiet)$(TIDY) tests/bench/bullet.cpp -- $(BULLET_FLAGS) -Werror
