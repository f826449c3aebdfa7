# make                builds build/hawser and the libraries, and installs nothing
# make world          builds only the world library, for any target that CC names
# make run            serves the demo scene on loopback and watches it, until Ctrl-C; or SCENE=FILE
# make bench          measures this machine, and compares with Bullet
# make test           runs the tests, and again under ASan and UBSan
# make lint           checks format, layering and warnings; ONLY=server/scene narrows it
# make format         formats the C files
# make test-cross     checks the pinned hashes on other compilers and machines
# make test-windows   checks them under mingw and wine
# make pin-hashes     rewrites them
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
  $(EXACT_FLAGS) $(SYSTEM_FLAGS)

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

include server/world.mk

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

MESSAGES := $(patsubst proto/%.proto,$(BUILD)/generated/%.pb,$(wildcard proto/*.proto))
PROTO_OBJECTS := $(call objects_of,$(filter-out proto/curve/%,$(call sources_in,proto))) \
  $(MESSAGES:=.o)
LIBRARY_OBJECTS := $(call objects_of,$(call sources_in,server/scene server/replay))
CLIENT_OBJECTS := $(call objects_of,$(call sources_in,clients/c/src))
SERVER_OBJECTS := $(call objects_of,$(call sources_in,server/session server/host))
COMMAND_OBJECTS := $(call objects_of,$(call sources_in,server/cmd))
EXAMPLE_OBJECTS := $(call objects_of,$(wildcard clients/c/examples/*.c))
TEST_OBJECTS := $(call objects_of,$(call sources_in,tests/support tests/unit tests/scenarios \
  tests/net tests/cli))
EXPORT_OBJECTS := $(call objects_of,tests/cross/export.c)
EXAMPLES := $(EXAMPLE_OBJECTS:$(BUILD)/obj/clients/c/%.o=$(BUILD)/%)

CLIENT_LIBS := -lprotobuf-nanopb -lsodium
SERVER_LIBS := $(CLIENT_LIBS) -luv -lyaml -ljansson -lzstd -lxxhash -pthread

.PHONY: all world run clean
all: $(BUILD)/hawser $(BUILD)/libhawser.a $(BUILD)/libhawser-client.a $(EXAMPLES)
world: $(BUILD)/libhawser-world.a

$(BUILD)/libhawser-world.a: $(WORLD_OBJECTS)
$(BUILD)/libhawser.a: $(WORLD_OBJECTS) $(LIBRARY_OBJECTS) $(PROTO_OBJECTS)
$(BUILD)/libhawser-client.a: $(CLIENT_OBJECTS) $(PROTO_OBJECTS)
$(BUILD)/%.a:
	@rm -f $@
	$(quiet)$(AR) qcs $@ $^

$(BUILD)/hawser: $(COMMAND_OBJECTS) $(SERVER_OBJECTS) $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS))

$(BUILD)/examples/%: $(BUILD)/obj/clients/c/examples/%.o $(BUILD)/libhawser-client.a
	$(call link,$(CLIENT_LIBS))

$(BUILD)/hawser-tests: $(TEST_OBJECTS) $(SERVER_OBJECTS) $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS) -lcunit)

HOSTED_OBJECTS := $(PROTO_OBJECTS) $(LIBRARY_OBJECTS) $(CLIENT_OBJECTS) $(SERVER_OBJECTS) \
  $(COMMAND_OBJECTS) $(EXAMPLE_OBJECTS) $(TEST_OBJECTS) $(EXPORT_OBJECTS)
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

SCENE ?= configs/scenes/demo.yaml
run:
	@.ci/packages install build
	@$(MAKE) $(PARALLEL) all
	@exec .ci/demo $(BUILD)/hawser "$(SCENE)" $(WATCH_FLAGS)

include tests/cross/cross.mk tests/test.mk tests/lint/lint.mk tests/bench/bench.mk

clean:
	rm -rf $(BUILD)

-include $(WORLD_OBJECTS:.o=.d) $(HOSTED_OBJECTS:.o=.d)
