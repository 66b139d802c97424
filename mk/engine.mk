# The kernels, compiled for the engine that the Verilog describes.

MICROCODE := build/ucode/bn254_microcode.c build/ucode/bn254_microcode.h
GENERATED_C += $(filter %.c,$(MICROCODE))
GENERATED_HEADERS += $(filter %.h,$(MICROCODE))

.PHONY: microcode
microcode: $(MICROCODE) ## Compile the kernels, and list their sizes and cycles
	cat build/ucode/bn254_microcode.txt

$(MICROCODE) &: $(RTL) $(shell find sw/ucode -name '*.py' -not -path '*/tests/*') | $(TOOLS)
	$(call step,Compiling the kernels)
	python -m ucode build/ucode
