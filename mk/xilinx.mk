# The Arty A7-100: a project for Vivado, and its size by Yosys's synthesis.

ARTY := build/boards/arty

.PHONY: arty
arty: $(ARTY)/cells.json ## Write the Arty A7-100's Vivado project, and list its size by Yosys
	python -m soc.flows.xilinx $<

$(ARTY)/top.v: $(call verilog,default,xilinx) $(RTL) $(BOARD_SOURCES) soc/flows/vivado.py | $(TOOLS)
	$(call step,Writing the Vivado project into $(@D))
	mkdir -p $(@D)
	$(call logged,python -m soc.flows.vivado arty $< $(@D),$(@D)/generate.log)
	touch $@

$(ARTY)/cells.json: $(ARTY)/top.v
	$(call step,Synthesizing)
	$(call logged,yosys -f verilog $(@D)/*.v -p 'synth_xilinx -top top -flatten; check -assert' \
	  -p 'tee -q -o $@ stat -json',$(@D)/synthesize.log)
