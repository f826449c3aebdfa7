# make                builds build/hawser and the libraries, and installs nothing
# make world          builds only the world library, for any target that CC names
# make run            serves the example scenes, or SCENE=FILE, and says which address to open
# make viewer         builds with the browser viewer, which takes npm
# make install        installs below PREFIX (/usr/local) and DESTDIR; `make uninstall` undoes it
# make deb            builds a Debian package
# make csharp         builds the C# binding
# make device         links the world library for a Cortex-M3
# make schema         rewrites the JSON Schema of scenes
# make bench          measures this machine, and compares with Bullet
# make bench-hosting  measures only the server: 1,000 worlds, and players; `make soak` takes ten minutes
# make bench-chart    redraws the chart in docs/ from those results
# make test-instructions   fails if a step takes 5 % more instructions; pin-instructions stores them
# make test           runs the tests, and again under ASan and UBSan
# make test-fuzz      fuzzes each parser briefly; `make fuzz` does so for long
# make lint           checks format, layering and warnings; ONLY=server/scene narrows it
# make format         formats the C files
# make test-cross     checks the pinned hashes on other machines; test-cross-all on every target
# make client-windows compiles the C client for Windows
# make test-windows   checks them under mingw and wine
# make pin-hashes     rewrites them; docs/testing.md has the other tests
#
# From `run` down, each first installs the Debian packages that it lacks. BUILD, CC, CFLAGS and
# LDFLAGS may be set as usual; give each configuration its own BUILD folder. V=1 shows the commands.

BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla \
  -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 $(if $(WERROR),-Werror)
INCLUDES := -I. -Iserver -Iserver/include -Iclients/c/include -isystem $(BUILD)/generated

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

quiet := $(if $(V),,@)
compile_flags = $(TARGET_FLAGS) -std=c11 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) \
  $(EXACT_FLAGS) $(PIC_FLAGS) $(OPTION_FLAGS) $(SYSTEM_FLAGS)

# `make lint` sets ANALYZE, which so sees each variant of a source with its true flags.
define compile
	@mkdir -p $(@D)
	$(quiet)$(CC) $(compile_flags) $(1) -MMD -MP -c $< -o $@
	$(if $(ANALYZE),$(quiet)$(ANALYZE) $< -- $(compile_flags) $(1))
endef
define link
	@mkdir -p $(@D)
	$(quiet)$(CC) $(TARGET_FLAGS) $(CFLAGS) $(LDFLAGS) $^ $(1) -lm -o $@
endef

# For a make that starts once packages are in place: every core, unless the caller chose.
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

include server/world.mk clients/web/web.mk

# The same objects go into the command and into the shared libraries.
PIC_FLAGS := $(if $(findstring linux,$(MACHINE)),-fPIC -fno-semantic-interposition)

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

MESSAGES := $(patsubst proto/%.proto,$(BUILD)/generated/%.pb,$(wildcard proto/*.proto))
PROTO_OBJECTS := $(call objects_of,$(filter-out proto/curve/%,$(call sources_in,proto))) \
  $(MESSAGES:=.o)
LIBRARY_OBJECTS := $(call objects_of,$(call sources_in,server/scene server/replay))
CLIENT_OBJECTS := $(call objects_of,$(call sources_in,clients/c/src))
SERVER_OBJECTS := $(call objects_of,$(call sources_in,server/session server/host)) \
  $(VIEWER_OBJECT)
COMMAND_OBJECTS := $(call objects_of,$(call sources_in,server/cmd))
CONFIG_OBJECTS := $(call objects_of,$(addprefix server/cmd/,settings.c options.c key_file.c fail.c \
  world_name.c))
EXAMPLE_OBJECTS := $(call objects_of,$(wildcard clients/c/examples/*.c))
CLIMBING_OBJECTS := $(call objects_of,$(wildcard clients/c/examples/climbing/*.c))
TEST_OBJECTS := $(call objects_of,$(call sources_in,tests/support tests/unit tests/scenarios \
  tests/net tests/cli tests/fuzz/targets))
FUZZ_DRIVER_OBJECTS := $(call objects_of,$(call sources_in,tests/fuzz/libfuzzer))
EXPORT_OBJECTS := $(call objects_of,tests/cross/export.c)
BENCH_OBJECTS := $(call objects_of,tests/bench/steps.c)
HOSTING_BENCH_OBJECTS := $(call objects_of,$(wildcard tests/bench/hosting*.c))
EXAMPLES := $(EXAMPLE_OBJECTS:$(BUILD)/obj/clients/c/%.o=$(BUILD)/%) $(BUILD)/examples/climbing

CLIENT_LIBS := -lprotobuf-nanopb -lsodium
HTTP_LIBS := -lwebsockets
SERVER_LIBS := $(CLIENT_LIBS) $(HTTP_LIBS) -luv -lyaml -ljansson -lzstd -lxxhash -pthread

.PHONY: all world run clean
all: $(BUILD)/hawser $(BUILD)/libhawser.a $(BUILD)/libhawser-client.a $(EXAMPLES)
world: $(BUILD)/libhawser-world.a

$(BUILD)/libhawser-world.a: $(WORLD_OBJECTS)
$(BUILD)/libhawser.a: $(WORLD_OBJECTS) $(LIBRARY_OBJECTS) $(PROTO_OBJECTS)
$(BUILD)/libhawser-client.a: $(CLIENT_OBJECTS) $(PROTO_OBJECTS) \
  $(call objects_of,$(wildcard proto/curve/*.c))
$(BUILD)/%.a:
	@rm -f $@
	$(quiet)$(AR) qcs $@ $^

$(BUILD)/hawser: $(COMMAND_OBJECTS) $(SERVER_OBJECTS) $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS))

$(BUILD)/examples/%: $(BUILD)/obj/clients/c/examples/%.o $(BUILD)/libhawser-client.a
	$(call link,$(CLIENT_LIBS))

$(BUILD)/examples/climbing: $(CLIMBING_OBJECTS) $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(CLIENT_LIBS))

$(BUILD)/hawser-tests: $(filter %/predictor.o %/climber.o,$(CLIMBING_OBJECTS)) $(CONFIG_OBJECTS) \
  $(TEST_OBJECTS) $(SERVER_OBJECTS) $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS) -lcunit $(FAMINE_FLAGS))

HOSTED_OBJECTS := $(PROTO_OBJECTS) $(LIBRARY_OBJECTS) $(CLIENT_OBJECTS) $(SERVER_OBJECTS) \
  $(CLIMBING_OBJECTS) $(FUZZ_DRIVER_OBJECTS) $(HOSTING_BENCH_OBJECTS) \
  $(COMMAND_OBJECTS) $(EXAMPLE_OBJECTS) $(TEST_OBJECTS) $(EXPORT_OBJECTS) $(BENCH_OBJECTS)
$(HOSTED_OBJECTS): SYSTEM_FLAGS := -D_GNU_SOURCE
$(HOSTED_OBJECTS): $(MESSAGES:=.h)

# Its flags decide the bits.
$(WORLD_OBJECTS): server/world.mk

# Names what is missing before a compiler can complain less clearly.
$(BUILD)/packages-found: .ci/packages
	@CC="$(CC)" CPPFLAGS="$(CPPFLAGS)" .ci/packages require build
	@mkdir -p $(@D) && touch $@
$(MESSAGES:=.c) $(MESSAGES:=.h): | $(BUILD)/packages-found

$(BUILD)/obj/%.o: %.c
	$(compile)

$(BUILD)/generated/%.o: override ANALYZE :=
$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(compile)

# By its own name, because a python3 earlier on PATH may lack protobuf.
$(BUILD)/generated/%.pb.c $(BUILD)/generated/%.pb.h: proto/%.proto $(wildcard proto/*.options)
	@mkdir -p $(@D)
	$(quiet)nanopb_generator.py -q -I proto -D $(@D) --error-on-unmatched $(<F)
.SECONDARY: $(MESSAGES:=.c) $(EXAMPLE_OBJECTS)

FIRST_SCENE := configs/scenes/playground.yaml
run:
	@.ci/packages install build
	@$(MAKE) --no-print-directory web-packages || \
	  echo "The viewer cannot be built here, so the server runs without it." >&2
	@$(MAKE) $(PARALLEL) all
	@exec .ci/demo $(BUILD)/hawser $(if $(SCENE),"$(SCENE)",$(FIRST_SCENE) \
	  $(filter-out $(FIRST_SCENE),$(sort $(wildcard configs/scenes/*.yaml))))

include configs/package/package.mk
include clients/csharp/csharp.mk
include tests/cross/cross.mk tests/device/device.mk tests/schema/schema.mk tests/package/package.mk
include tests/test.mk tests/lint/lint.mk tests/bench/bench.mk
include tests/net/windows.mk
include tests/web/web-tests.mk tests/fuzz/fuzz.mk tests/deploy/deploy.mk

clean:
	rm -rf $(BUILD)

-include $(WORLD_OBJECTS:.o=.d) $(HOSTED_OBJECTS:.o=.d)
