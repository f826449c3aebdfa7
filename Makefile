# `make` builds build/hawser and the libraries. BUILD, CC, CFLAGS and LDFLAGS may be set as usual;
# give each configuration its own BUILD folder. V=1 shows the commands.

BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla \
  -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 $(if $(WERROR),-Werror)
INCLUDES := -I. -Iserver -Iserver/include -Iclients/c/include -isystem $(BUILD)/generated

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

quiet := $(if $(V),,@)
define compile
	@mkdir -p $(@D)
	$(quiet)$(CC) $(TARGET_FLAGS) -std=c11 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) \
	  $(EXACT_FLAGS) $(SYSTEM_FLAGS) $(1) -MMD -MP -c $< -o $@
endef
define link
	@mkdir -p $(@D)
	$(quiet)$(CC) $(TARGET_FLAGS) $(CFLAGS) $(LDFLAGS) $^ $(1) -lm -o $@
endef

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
EXAMPLES := $(EXAMPLE_OBJECTS:$(BUILD)/obj/clients/c/%.o=$(BUILD)/%)

CLIENT_LIBS := -lprotobuf-nanopb -lsodium
SERVER_LIBS := $(CLIENT_LIBS) -luv -lyaml -ljansson -lzstd -lxxhash -pthread

.PHONY: all world clean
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
  $(COMMAND_OBJECTS) $(EXAMPLE_OBJECTS) $(TEST_OBJECTS)
$(HOSTED_OBJECTS): SYSTEM_FLAGS := -D_GNU_SOURCE
$(HOSTED_OBJECTS): $(MESSAGES:=.h)

$(BUILD)/obj/%.o: %.c
	$(compile)

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(compile)

# By its own name, because a python3 earlier on PATH may lack protobuf.
$(BUILD)/generated/%.pb.c $(BUILD)/generated/%.pb.h: proto/%.proto $(wildcard proto/*.options)
	@mkdir -p $(@D)
	$(quiet)nanopb_generator.py -q -I proto -D $(@D) --error-on-unmatched $(<F)
.SECONDARY: $(MESSAGES:=.c) $(EXAMPLE_OBJECTS)

clean:
	rm -rf $(BUILD)

-include $(WORLD_OBJECTS:.o=.d) $(HOSTED_OBJECTS:.o=.d)
