# The co-processor as ECP5 cells. The boards of one configuration all hold the same netlist.

# $(call ecp5_netlist,CONFIGURATION)
ecp5_netlist = build/ecp5$(filter-out -default,-$(1))/Sealcore.json

$(foreach name,default compact,$(eval $(call ecp5_netlist,$(name)): $(call verilog,$(name),ecp5)))
$(foreach name,default compact,$(call ecp5_netlist,$(name))): constraints/synthesis.ys | $(TOOLS)
	$(call step,Synthesizing the co-processor)
	mkdir -p $(@D)
	$(call logged,yosys -f verilog $(filter %.v,$^) -s $< -o $@,$(@D)/synthesize.log)
