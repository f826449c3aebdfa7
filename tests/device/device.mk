# The world library on a Cortex-M3, which has no floating-point unit: in fixed point, with no heap.

DEVICE := $(BUILD)/device
FIRMWARE_OBJECTS := $(call objects_of,tests/device/firmware.c)

build_device := CC=arm-none-eabi-gcc AR=arm-none-eabi-ar CPPFLAGS= \
  TARGET_FLAGS="-mcpu=cortex-m3 -mthumb --specs=picolibc.specs" \
  CFLAGS="-Os -ffunction-sections -fdata-sections"

# For qemu's MPS2 board. What it prints goes through the debugger.
BOARD_FLAGS := --oslib=semihost --crt0=semihost -Wl,--gc-sections \
  -Wl,--defsym=__flash=0,--defsym=__flash_size=1M,--defsym=__stack_size=52K \
  -Wl,--defsym=__ram_size=1M,--defsym=__ram=0x20000000

$(BUILD)/firmware.elf: $(FIRMWARE_OBJECTS) $(BUILD)/libhawser-world.a
	$(call link,)
-include $(FIRMWARE_OBJECTS:.o=.d)

.PHONY: device test-device
device:
	@.ci/packages install device
	@$(MAKE) $(PARALLEL) BUILD=$(DEVICE) $(build_device) FIXED_ONLY=1 NO_MALLOC=1 \
	  LDFLAGS="$(BOARD_FLAGS)" $(DEVICE)/firmware.elf
	$(quiet)arm-none-eabi-size $(DEVICE)/firmware.elf

test-device: device
	@$(MAKE) $(PARALLEL) $(BUILD)/firmware.elf
	$(quiet)tests/device/check $(BUILD)/firmware.elf $(DEVICE)/firmware.elf
