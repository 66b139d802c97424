# main.c as a bare-metal program for the SoC that LiteX has built in BUILD.

BUILD ?= build/board

include $(BUILD)/software/include/generated/variables.mak
include $(SOC_DIRECTORY)/software/common.mak

SEALCORE_BUILD := $(BUILD)/sealcore-objects
include $(BUILD)/sealcore/sealcore.mk
CFLAGS += $(SEALCORE_CFLAGS) -O2

$(BUILD)/main.bin: $(BUILD)/main.elf
	$(OBJCOPY) -O binary $< $@

$(BUILD)/main.elf: $(CPU_DIRECTORY)/crt0.S main.c $(SEALCORE_LIBRARY)
	$(CC) $(LDFLAGS) -T $(SOC_DIRECTORY)/software/demo/linker.ld -Wl,-N,--gc-sections -o $@ $^ \
	  $(PACKAGES:%=-L$(BUILD)/software/%) -Wl,--start-group $(LIBS:lib%=-l%) -Wl,--end-group
