# The command server, and any other C program for the SoC.

SITE_PACKAGES := $(PREFIX)/lib/python3.11/site-packages
LITEX := $(SITE_PACKAGES)/litex/soc
LIBC := $(SITE_PACKAGES)/pythondata_software_picolibc/data/newlib/libc

LIBC_SOURCES := machine/riscv/memcpy.c machine/riscv/memset.S \
  $(addprefix string/,memmove.c memcmp.c strlen.c strnlen.c) \
  $(addprefix tinystdio/,printf.c vfiprintf.c puts.c putchar.c fputc.c)
LIBRARY_SOURCES := $(wildcard sw/driver/*.c sw/schemes/*.c sw/firmware/runtime/*.c)
SERVER_SOURCES := $(wildcard sw/firmware/server/*.c sw/firmware/commands/*.c)
COMMAND_TABLE := build/firmware/commands.c build/firmware/commands.h

TARGET_FLAGS := --target=riscv32-unknown-elf -march=rv32im_zicsr -mabi=ilp32 -O2 -g \
  -ffunction-sections -fdata-sections -nostdlibinc -Isw/firmware/runtime \
  -isystem $(LIBC)/tinystdio -isystem $(LIBC)/include
FIRMWARE_FLAGS := $(TARGET_FLAGS) -std=gnu11 -flto -msmall-data-limit=8 -Wall -Wextra -Werror \
  $(addprefix -I,sw/driver sw/schemes sw/firmware/server build/firmware build/rtl build/ucode) \
  $(addprefix -isystem ,build/soc $(LITEX)/cores/cpu/vexriscv $(LITEX)/software/include)

objects = $(1:%=build/firmware/objects/%.o)
LIBRARY := $(call objects,$(LIBRARY_SOURCES) $(GENERATED_C) $(LIBC_SOURCES:%=libc/%))
SERVER := $(call objects,$(SERVER_SOURCES) build/firmware/commands.c)

BUSIEST := sw/firmware/runtime/busiest.txt

# $(call link,INPUTS,NAME) writes NAME.elf and NAME.bin.
link = clang $(FIRMWARE_FLAGS) -nostdlib -fuse-ld=lld -Lbuild/soc -Tsw/firmware/runtime/link.ld \
  -Wl,--gc-sections,--relax-gp,--build-id=fast,--symbol-ordering-file=$(BUSIEST),--no-warn-symbol-ordering \
  $(1) $(LIBRARY) -o $(2).elf && \
  llvm-objcopy -O binary $(2).elf $(2).bin

.PHONY: firmware run
all: firmware
firmware: build/firmware/server.bin

$(COMMAND_TABLE) &: sw/firmware/generate_commands.py sw/driver/sealcore.h \
  sw/host/sealcore/schema.py sw/host/sealcore/scheme_table.py \
  $(wildcard sw/host/sealcore/table/ sw/host/sealcore/table/*.py) | $(TOOLS)
	mkdir -p build/firmware
	python $< sw/driver/sealcore.h build/firmware

# The compiler emits calls to these after link-time optimisation, so they take no part in it.
$(call objects,libc/%): | $(TOOLS)
	mkdir -p $(@D)
	clang $(TARGET_FLAGS) -ffreestanding -w -include picolibc.h -c $(LIBC)/$* -o $@

$(call objects,%): % mk/firmware.mk | firmware-headers
	mkdir -p $(@D)
	clang $(FIRMWARE_FLAGS) -MD -MP -c $< -o $@

.PHONY: firmware-headers
firmware-headers: $(RTL) $(SOC) $(COMMAND_TABLE) $(GENERATED_HEADERS)

build/firmware/server.bin: $(SERVER) $(LIBRARY) sw/firmware/runtime/link.ld $(BUSIEST)
	$(call step,Linking the firmware)
	$(call link,$(SERVER),$(basename $@))

run: $(LIBRARY) $(SIMULATOR) ## Build and run a C file on the simulated SoC: PROGRAM=example.c
	test -n "$$PROGRAM" || { echo 'Name a C file: make run PROGRAM=example.c' >&2; exit 1; }
	folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && \
	  $(call link,-Wno-error "$$PROGRAM","$$folder"/program) && \
	  $(SIMULATOR) $(SIMULATOR_OPTIONS) "$$folder"/program.bin

-include $(patsubst %.o,%.d,$(SERVER) $(LIBRARY))
