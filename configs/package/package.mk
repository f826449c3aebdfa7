# What is shipped: libraries that show only their public names, the manual, and packages.

VERSION := $(shell sed -n 's/^.define HW_VERSION "\(.*\)"/\1/p' server/include/hawser/types.h)
ABI := 0
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy
NM ?= nm

PUBLIC_HEADERS := $(wildcard server/include/hawser/*.h clients/c/include/hawser/*.h)
SHIPPED := hawser hawser-world hawser-client
needs_hawser := -lyaml -lzstd -lxxhash -lm
needs_hawser-world := -lm
needs_hawser-client := -lsodium -lm
LIBRARIES := $(foreach name,$(SHIPPED),$(BUILD)/lib/lib$(name).a $(BUILD)/lib/lib$(name).so)
SHARED_FILES := $(addprefix $(BUILD)/share/,hawser.1 hawser.bash hawser.zsh hawser.fish)

.PHONY: libraries shipped install uninstall deb
libraries: $(LIBRARIES)
shipped: $(BUILD)/hawser $(LIBRARIES) $(SHARED_FILES)

# A name is public if a public header declares it.
$(BUILD)/sealed/declared: $(PUBLIC_HEADERS)
	@mkdir -p $(@D)
	$(quiet)cat $^ | $(CC) $(INCLUDES) -E -P -x c - | grep -oE '\bhwc?_[a-z0-9_]+\(' | tr -d '(' | \
	  sort -u > $@
$(BUILD)/sealed/%.names: $(BUILD)/lib%.a $(BUILD)/sealed/declared
	$(quiet)$(NM) -g --defined-only $< | awk '{ print $$3 }' | grep -Fxf $(word 2,$^) | sort > $@

# One object with all that those names need, in which every other name is local. nanopb goes inside,
# where it cannot clash with a game's own copy.
$(BUILD)/sealed/%.o: $(BUILD)/sealed/%.names $(BUILD)/lib%.a
	$(quiet)$(CC) $(TARGET_FLAGS) -r -nostdlib $$(sed 's/^/-Wl,-u,/' $<) $(word 2,$^) \
	  $(if $(filter hawser-world,$*),,$(filter -L%,$(LDFLAGS)) -l:libprotobuf-nanopb.a) -o $@
	$(quiet)$(OBJCOPY) --keep-global-symbols=$< $@

$(filter %.a,$(LIBRARIES)): $(BUILD)/lib/lib%.a: $(BUILD)/sealed/%.o
	@mkdir -p $(@D) && rm -f $@
	$(quiet)$(AR) qcs $@ $<

$(filter %.so,$(LIBRARIES)): $(BUILD)/lib/lib%.so: $(BUILD)/sealed/%.o
	@mkdir -p $(@D)
	$(quiet)$(CC) $(TARGET_FLAGS) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F).$(ABI) -Wl,-Bsymbolic \
	  $(if $(findstring -fsanitize,$(CFLAGS)),,-Wl,--no-undefined) $< $(needs_$*) -o $@.$(ABI)
	@ln -sf $(@F).$(ABI) $@
.SECONDARY: $(foreach name,$(SHIPPED),$(BUILD)/sealed/$(name).names $(BUILD)/sealed/$(name).o)

# The man page and the completions are written from the command's own help.
$(BUILD)/share/help.tsv: configs/package/read-help $(BUILD)/hawser
	@mkdir -p $(@D)
	$(quiet)$^ > $@
$(SHARED_FILES): $(BUILD)/share/hawser.%: configs/package/hawser.%.awk $(BUILD)/share/help.tsv
	$(quiet)awk -F '\t' -v version=$(VERSION) -f $^ > $@

# Paths reach the scripts through the environment, so that no character in them needs quoting.
install uninstall deb: export BUILD := $(BUILD)
install uninstall deb: export VERSION := $(VERSION)
install uninstall deb: export ABI := $(ABI)
install uninstall deb: export NEEDS := $(foreach name,$(SHIPPED),$(name) $(needs_$(name));)
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export LIBDIR := $(LIBDIR)

# VIEWER=0 does without npm, and so without the viewer.
install deb: $(if $(filter 0,$(VIEWER)),,web-packages)

install:
	@.ci/packages install build
	@$(MAKE) $(PARALLEL) shipped
	@configs/package/install add

uninstall:
	@configs/package/install remove

deb:
	@.ci/packages install build deb
	@$(MAKE) $(PARALLEL) shipped
	@configs/package/deb
