# The benchmark, and its comparison with Bullet, which nothing else links.

BULLET_FLAGS := -std=c++17 $(filter-out %-prototypes,$(WARNINGS)) $(INCLUDES) \
  -isystem /usr/include/bullet
BULLET_LIBS := -lBulletSoftBody -lBulletDynamics -lBulletCollision -lLinearMath

$(BUILD)/bench-bullet: tests/bench/bullet.cpp \
  $(call objects_of,$(addprefix server/cmd/,bench_results.c drape.c json.c)) $(BUILD)/libhawser.a
	$(quiet)$(CXX) $(BULLET_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(BULLET_LIBS) -o $@

.PHONY: bench lint-bullet
bench:
	@.ci/packages install build bench
	@$(MAKE) $(PARALLEL) all $(BUILD)/bench-bullet
	$(BUILD)/hawser bench
	$(BUILD)/bench-bullet

lint-bullet:
	$(quiet)clang-format --dry-run --Werror tests/bench/bullet.cpp
	$(quiet)$(CXX) $(BULLET_FLAGS) -Werror -fsyntax-only tests/bench/bullet.cpp
	$(quiet)$(TIDY) tests/bench/bullet.cpp -- $(BULLET_FLAGS) -Werror
