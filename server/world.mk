# The world library, which links nothing and so builds for any target that CC names.

MACHINE := $(shell $(CC) $(TARGET_FLAGS) -dumpmachine 2>/dev/null)

# Equal bits on every machine depend on these.
EXACT_FLAGS := -ffp-contract=off -fno-math-errno
SIMD_PATHS := scalar
ifneq ($(filter x86_64-%,$(MACHINE)),)
SIMD_PATHS += sse2 avx2 avx512
else ifneq ($(filter i386-% i486-% i586-% i686-%,$(MACHINE)),)
SIMD_PATHS += sse2
EXACT_FLAGS += -msse2 -mfpmath=sse
else ifneq ($(filter aarch64-% arm64-%,$(MACHINE)),)
SIMD_PATHS += neon
else ifneq ($(filter s390x-%,$(MACHINE)),)
EXACT_FLAGS += -fexcess-precision=fast
endif

SIMD_FLAGS_scalar := -fno-tree-vectorize -fno-tree-slp-vectorize
SIMD_FLAGS_avx2 := -mavx2
SIMD_FLAGS_avx512 := -mavx512f -mavx512dq

# For small devices: FIXED_ONLY=1 leaves float worlds out, and NO_MALLOC=1 the C library's heap.
NUMBER_TYPES := $(if $(FIXED_ONLY),,float) fixed
$(BUILD)/obj/server/world/variants.o: OPTION_FLAGS := $(if $(FIXED_ONLY),-DHW_FIXED_ONLY)
$(BUILD)/obj/server/base/memory.o: OPTION_FLAGS := $(if $(NO_MALLOC),-DHW_NO_MALLOC)

TYPED_SOURCES := $(wildcard server/world/typed/*.c)
PLAIN_SOURCES := $(filter-out $(TYPED_SOURCES),$(wildcard server/base/*.c server/num/*.c \
  server/collide/*.c server/world/*.c server/world/*/*.c server/solver/island/*.c proto/curve/*.c))
KERNEL_SOURCES := $(wildcard server/solver/*.c)
ONE_LANE_SOURCES := $(wildcard server/solver/island/typed/*.c)

# The include path picks the number type and the lanes; the macro keeps their symbols apart.
type_flags = -Iserver/num/$(1) -DHW_TYPE=$(1)
kernel_flags = $(call type_flags,$(1)) -Iserver/num/$(1)/$(2) -DHW_PATH=$(2) $(SIMD_FLAGS_$(2))

WORLD_OBJECTS := $(PLAIN_SOURCES:%.c=$(BUILD)/obj/%.o)

# Object names carry the variant, because an archive knows its members by file name alone.
define variant_rule
WORLD_OBJECTS += $(2:%.c=$(BUILD)/obj/%.$(1).o)
$(BUILD)/obj/%.$(1).o: %.c
	$$(call compile,$(3))
endef
$(foreach type,$(NUMBER_TYPES),\
  $(eval $(call variant_rule,$(type),$(TYPED_SOURCES),$(call type_flags,$(type))))\
  $(eval $(call variant_rule,$(type)_lane,$(ONE_LANE_SOURCES),$(call kernel_flags,$(type),scalar)))\
  $(foreach path,$(SIMD_PATHS),\
    $(eval $(call variant_rule,$(type)_$(path),$(KERNEL_SOURCES),$(call kernel_flags,$(type),$(path))))))
