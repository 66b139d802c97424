# Each core placed and routed alone, on the reference board's part. rtl/Alone.scala names them.

ALL_CORES := engine sha keccak ciphers rings dma cache
CORES ?= $(ALL_CORES)
CORE_SEED := $(or $(SEED),1)

.PHONY: synth
synth: $(CORES:%=build/cores/%/seed-$(CORE_SEED)/report.json) ## List each core's size and clock alone
	python -m soc.report $(join $(CORES:%=%=),$^)

$(foreach core,$(CORES),$(eval $(call route_rules,build/cores/$(core),$(CORE_SEED))))

build/cores/%/synthesized.json: $(CLASSPATH_FILE) constraints/synthesis.ys constraints/alone.lpf | $(TOOLS)
	$(if $(filter $*,$(ALL_CORES)),,$(error CORES must be among: $(ALL_CORES)))
	$(call step,Synthesizing $* alone)
	mkdir -p $(@D)
	cp constraints/alone.lpf $(@D)/top.lpf
	echo --um5g-85k --speed 8 --package CABGA554 >$(@D)/device.txt
	$(call logged,$(SCALA) sealcore.Alone $* $(@D),$(@D)/generate.log)
	$(call logged,yosys -f verilog $(@D)/Alone.v -s constraints/synthesis.ys -o $@,$(@D)/synthesize.log)
