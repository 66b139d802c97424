# The co-processor as ECP5 cells. Every board's bitstream holds this one netlist.

ECP5_RTL := build/ecp5/Sealcore.v
ECP5_NETLIST := build/ecp5/Sealcore.json

$(ECP5_RTL): $(CLASSPATH_FILE)
	$(call step,Generating Verilog for the ECP5)
	mkdir -p $(@D)
	$(call logged,$(SCALA) sealcore.GenerateEcp5 $(@D),$(@D)/generate.log)
	touch $@

$(ECP5_NETLIST): $(ECP5_RTL) constraints/synthesis.ys | $(TOOLS)
	$(call step,Synthesizing the co-processor)
	$(call logged,yosys -f verilog $< -s constraints/synthesis.ys -o $@,$(@D)/synthesize.log)
