# The manual's generated pages.

REFERENCE := $(patsubst %,build/reference/%.md,registers instructions commands)

.PHONY: reference
all: reference
reference: $(REFERENCE) ## Write the pages on registers, instructions and commands to build/reference/

build/reference/registers.md: $(RTL)
	mkdir -p $(@D)
	cp $(<D)/$(@F) $@

build/reference/instructions.md: sw/ucode/reference.py $(RTL) | $(TOOLS)
	mkdir -p $(@D)
	python -m ucode.reference >$@

build/reference/commands.md: $(COMMAND_TABLE) sw/host/sealcore/manual.py | $(TOOLS)
	mkdir -p $(@D)
	python -m sealcore ops >$@
