# The kernels, compiled for the engine that the Verilog describes.

IMAGES := $(basename $(notdir $(wildcard sw/ucode/images/[a-z]*.py)))
MICROCODE := $(IMAGES:%=build/ucode/%_microcode)
COMPILE_KERNELS ?= python -m ucode
GENERATED_C += $(MICROCODE:=.c)
GENERATED_HEADERS += $(MICROCODE:=.h)

.PHONY: microcode
microcode: $(MICROCODE:=.c) ## Compile the kernels, and list their sizes and cycles
	tail -n +1 $(MICROCODE:=.txt)

.SECONDARY: $(MICROCODE:=.c) $(MICROCODE:=.h)
build/ucode/%_microcode.c build/ucode/%_microcode.h: sw/ucode/images/%.py $(RTL) | $(TOOLS)
	$(call step,Compiling the kernels of $*)
	$(COMPILE_KERNELS) $* $(@D)

-include $(MICROCODE:=.d)
