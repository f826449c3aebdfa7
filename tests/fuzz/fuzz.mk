# libFuzzer under ASan and UBSan. TARGETS="scene client" picks some; docs/fuzzing.md has the rest.

FUZZ_SECONDS ?= 120

# A short run is mostly its build, which takes a third of the time without the optimiser.
build_fuzzer = @.ci/packages install build fuzz && $(MAKE) $(PARALLEL) BUILD=$(1) CC=clang \
  FUZZING=1 CFLAGS="$(2) -gline-tables-only $(SANITIZERS)" $(1)/hawser-fuzz

.PHONY: test-fuzz fuzz fuzzer
test-fuzz:
	+$(call build_fuzzer,$(BUILD)/fuzz-short,-O0)
	@tests/fuzz/run $(BUILD)/fuzz-short short $(TARGETS)

fuzzer:
	+$(call build_fuzzer,$(BUILD)/fuzz,-O1)

fuzz: fuzzer
	@tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(TARGETS)

ifdef FUZZING
FUZZED_HOST := $(addprefix server/host/,whole_file.c scene_file.c origins.c udp.c)
$(BUILD)/hawser-fuzz: $(FUZZ_DRIVER_OBJECTS) $(WORLD_OBJECTS) $(LIBRARY_OBJECTS) $(PROTO_OBJECTS) \
  $(CLIENT_OBJECTS) $(CONFIG_OBJECTS) \
  $(call objects_of,$(FUZZED_HOST) $(call sources_in,server/session tests/fuzz/targets))
	$(call link,-fsanitize=fuzzer $(SERVER_LIBS))

# Arithmetic is checked but not traced: its branches would only crowd the corpus.
UNTRACED := $(addprefix $(BUILD)/obj/,server/solver/% server/num/% server/collide/% server/base/% \
  tests/%)
compile_flags += $(if $(filter $(UNTRACED),$@),,-fsanitize=fuzzer-no-link)
endif
