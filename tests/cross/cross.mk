# The same bits everywhere. The host writes each example scene out as commands; on each target the
# world library alone steps them, and must give the hashes in tests/cross/hashes.txt.

SCENES := $(sort $(wildcard configs/scenes/*.yaml configs/scenes/*.yml configs/scenes/*.json))
CROSS := $(BUILD)/cross
STEPPER_OBJECTS := $(call objects_of,tests/cross/stepper.c)

$(BUILD)/cross-export: $(EXPORT_OBJECTS) \
  $(call objects_of,server/host/scene_file.c server/host/whole_file.c) $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS))

# Windows needs the suffix, and nothing else minds it.
$(BUILD)/stepper.exe: $(STEPPER_OBJECTS) $(WORLD_OBJECTS)
	$(call link,)
-include $(STEPPER_OBJECTS:.o=.d)

# The folder changes when a scene leaves it.
$(CROSS)/hashes.txt: $(BUILD)/cross-export $(SCENES) configs/scenes
	@mkdir -p $(@D)
	$(quiet)$< $(CROSS)/cases.bin $(SCENES) > $@

# Each target has build_NAME, which are its settings for make, and may have run_NAME.
define compiler_target
CROSS_TARGETS += $(1)$(2)
build_$(1)$(2) := CC=$(1) CFLAGS=$(2)
endef
define qemu_target
CROSS_TARGETS += $(1)
build_$(1) := CC=$(2)-gcc AR=$(2)-ar CFLAGS=-O2 LDFLAGS=-static
run_$(1) := qemu-$(3)
endef
CROSS_TARGETS := wasm32
$(foreach compiler,gcc clang,$(foreach level,-O0 -O3,\
  $(eval $(call compiler_target,$(compiler),$(level)))))
$(eval $(call qemu_target,aarch64,aarch64-linux-gnu,aarch64))
$(eval $(call qemu_target,armhf,arm-linux-gnueabihf,arm))
$(eval $(call qemu_target,i686,i686-linux-gnu,i386))
$(eval $(call qemu_target,riscv64,riscv64-linux-gnu,riscv64))
$(eval $(call qemu_target,s390x,s390x-linux-gnu,s390x))

# An x86-64 kernel usually runs these itself, on a real x87.
run_i686 = $(shell /usr/i686-linux-gnu/lib/ld-linux.so.2 --version >/dev/null 2>&1 || echo qemu-i386)

build_wasm32 := CC=clang CFLAGS=-O2 TARGET_FLAGS=--target=wasm32-wasi LDFLAGS=-Wl,--strip-debug
run_wasm32 := node --no-warnings --experimental-wasi-unstable-preview1 tests/cross/wasi.mjs

# Few build machines have AVX-512, and qemu has none, so SIMDe supplies its instructions.
CROSS_TARGETS += emulated-avx512
build_emulated-avx512 := CC=gcc CFLAGS="-O1 -Wno-psabi" SIMD_FLAGS_avx512=-Itests/cross/emulated \
  CPPFLAGS="'-D__builtin_cpu_supports(f)=(!__builtin_strncmp(f,\"avx512\",6)||__builtin_cpu_supports(f))'"

build_windows := CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar CFLAGS=-O2 LDFLAGS=-static
run_windows := WINEPREFIX=$(abspath $(CROSS))/wine WINEDEBUG=-all wine

CROSS_CHECKS := $(addprefix cross-,$(CROSS_TARGETS) windows)

# NEON; big-endian; 32 bits with x87 about; and another compiler, for another kind of machine.
TELLING_TARGETS := aarch64 s390x i686 wasm32

.PHONY: test-cross test-cross-all test-windows test-hashes pin-hashes pins-match cross-fused \
  cross-replay cross-desync $(CROSS_CHECKS)
test-cross:
	@.ci/packages install build cross
	@$(MAKE) $(PARALLEL) --keep-going --output-sync=target $(TELLING_TARGETS:%=cross-%) \
	  cross-replay cross-fused cross-desync

test-cross-all:
	@.ci/packages install build cross matrix
	@$(MAKE) $(PARALLEL) --keep-going --output-sync=target FULL=1 $(CROSS_TARGETS:%=cross-%) \
	  cross-replay cross-fused cross-desync

test-windows:
	@.ci/packages install build windows
	@$(MAKE) $(PARALLEL) cross-windows

pin-hashes:
	@.ci/packages install build
	@$(MAKE) $(PARALLEL) $(CROSS)/hashes.txt
	@tests/cross/pins $(if $(FORCE),overwrite,update) tests/cross/hashes.txt $(CROSS)/hashes.txt

pins-match: $(CROSS)/hashes.txt
	@tests/cross/pins check tests/cross/hashes.txt $<

# The part that needs no other compiler, for `make test`.
test-hashes: pins-match $(BUILD)/stepper.exe
	$(quiet)$(BUILD)/stepper.exe host $(CROSS)/cases.bin tests/cross/hashes.txt paths
	$(quiet)tests/cross/self-test $(BUILD)/stepper.exe $(CROSS)/cases.bin

$(CROSS_CHECKS): cross-%: pins-match
	@$(MAKE) --silent BUILD=$(CROSS)/$* $(build_$*) WERROR=1 $(CROSS)/$*/stepper.exe
	$(quiet)$(run_$*) $(CROSS)/$*/stepper.exe $* $(CROSS)/cases.bin tests/cross/hashes.txt \
	  $(if $(FULL),full)

# Shows that the check can fail: one rounding fewer in each multiply-add must change a hash. Only
# the NEON float kernels are built anew.
$(BUILD)/fused/%.o: %.c
	$(call compile,$(call kernel_flags,float,neon) -ffp-contract=fast)
$(BUILD)/fused/stepper.exe: $(KERNEL_SOURCES:%.c=$(BUILD)/fused/%.o) $(STEPPER_OBJECTS) \
  $(BUILD)/libhawser-world.a
	$(call link,)
-include $(KERNEL_SOURCES:%.c=$(BUILD)/fused/%.d)

cross-fused: cross-aarch64
	@$(MAKE) --silent BUILD=$(CROSS)/aarch64 $(build_aarch64) $(CROSS)/aarch64/fused/stepper.exe
	$(quiet)$(run_aarch64) $(CROSS)/aarch64/fused/stepper.exe fused $(CROSS)/cases.bin \
	  tests/cross/hashes.txt 2>&1 | grep -m 1 "the hash is not the host's" > /dev/null
	@echo "fused: a build with fused multiply-add is caught"

SYSROOT := $(CROSS)/arm64-libraries
$(SYSROOT)/unpacked: tests/cross/unpack-arm64
	$(quiet)$< $(@D)
	@touch $@

# It goes after cross-aarch64, whose objects it shares. The rest needs no optimiser.
cross-replay: cross-aarch64 $(BUILD)/hawser $(SYSROOT)/unpacked
	@$(MAKE) --silent BUILD=$(CROSS)/aarch64 $(build_aarch64) CFLAGS=-O0 WERROR=1 \
	  CPPFLAGS="-isystem $(SYSROOT)/usr/include -isystem $(SYSROOT)/usr/include/aarch64-linux-gnu" \
	  LDFLAGS=-L$(SYSROOT)/usr/lib/aarch64-linux-gnu HTTP_LIBS="-lwebsockets -lssl -lcrypto -lcap -lz" \
	  $(CROSS)/aarch64/hawser
	$(quiet)tests/cross/replay $(if $(FULL),4,0.25) $(BUILD)/hawser $(CROSS)/aarch64/hawser $(SCENES)

# A hawser with one faulty path: its AVX2 float kernels fuse multiplies and adds. Their objects come
# first, and so stand in for those in the library. gcc fuses only from -O2 on.
FUSED_KERNELS := $(KERNEL_SOURCES:%.c=$(CROSS)/desync/%.o)
$(CROSS)/desync/%.o: %.c
	$(call compile,$(call kernel_flags,float,avx2) -O2 -mfma -ffp-contract=fast)
$(CROSS)/desync/hawser: $(FUSED_KERNELS) $(COMMAND_OBJECTS) $(SERVER_OBJECTS) \
  $(BUILD)/libhawser-client.a $(BUILD)/libhawser.a
	$(call link,$(SERVER_LIBS))
-include $(FUSED_KERNELS:.o=.d)

cross-desync: $(BUILD)/hawser $(CROSS)/desync/hawser
	$(quiet)tests/cross/desync $^
