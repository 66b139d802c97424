# Builds Sealcore's driver and schemes into libsealcore.a, with your CC, AR and CFLAGS.
#
#   include path/to/sealcore.mk
#   CFLAGS += $(SEALCORE_CFLAGS)
#   program.elf: main.o $(SEALCORE_LIBRARY)
#   	$(CC) $(LDFLAGS) -Wl,--gc-sections $^ -o $@
#
# The linker takes only the schemes and curves that the program names. The include path must also
# hold your sealcore_port.h.

SEALCORE := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
SEALCORE_BUILD ?= sealcore-objects
SEALCORE_CFLAGS := $(addprefix -I$(SEALCORE)/,driver schemes microcode include)
SEALCORE_LIBRARY := $(SEALCORE_BUILD)/libsealcore.a

sealcore_sources := $(wildcard $(patsubst %,$(SEALCORE)/%/*.c,driver schemes microcode))
sealcore_objects := $(sealcore_sources:$(SEALCORE)/%.c=$(SEALCORE_BUILD)/%.o)
sealcore_goal := $(.DEFAULT_GOAL)

$(SEALCORE_LIBRARY): $(sealcore_objects)
	$(RM) $@
	$(AR) rcs $@ $^

# With exceptions, as in LiteX's flags, wiping on return would need an unwinder.
$(SEALCORE_BUILD)/%.o: $(SEALCORE)/%.c
	@mkdir -p $(@D)
	$(CC) $(SEALCORE_CFLAGS) $(CFLAGS) -fno-exceptions -ffunction-sections -fdata-sections \
	  -MMD -MP -c $< -o $@

-include $(sealcore_objects:.o=.d)

# Including this file leaves your default goal as it was.
.DEFAULT_GOAL := $(sealcore_goal)
