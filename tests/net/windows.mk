# The C client and its first example, compiled for Windows with warnings as errors. The libraries'
# headers are the host's, which are the same everywhere.

WINDOWS := $(BUILD)/windows
WINDOWS_SOURCES := $(call sources_in,clients/c/src proto) clients/c/examples/swing.c
WINDOWS_OBJECTS := $(WINDOWS_SOURCES:%.c=$(WINDOWS)/%.obj) \
  $(MESSAGES:$(BUILD)/%=$(WINDOWS)/%.obj)
windows_compile = clang --target=x86_64-w64-mingw32 -std=c11 -O0 $(WARNINGS) -Werror $(INCLUDES) \
  -isystem $(WINDOWS)/include -MMD -MP -MF $@.deps -c $< -o $@

.PHONY: client-windows
client-windows:
	@.ci/packages install build windows-client
	@$(MAKE) $(PARALLEL) $(WINDOWS)/libhawser-client.a $(WINDOWS)/clients/c/examples/swing.obj

$(WINDOWS)/libhawser-client.a: $(filter-out %/swing.obj,$(WINDOWS_OBJECTS))
$(WINDOWS)/libhawser-client.a: AR := llvm-ar

$(WINDOWS_OBJECTS): $(MESSAGES:=.h) | $(WINDOWS)/include
$(WINDOWS)/include:
	@mkdir -p $@ && ln -s /usr/include/sodium /usr/include/sodium.h /usr/include/pb*.h $@

$(WINDOWS)/%.obj: %.c
	@mkdir -p $(@D)
	$(quiet)$(windows_compile)
$(WINDOWS)/generated/%.obj: $(BUILD)/generated/%.c
	@mkdir -p $(@D)
	$(quiet)$(windows_compile)

-include $(WINDOWS_OBJECTS:=.deps)
