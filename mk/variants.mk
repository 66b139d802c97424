# Any configuration's Verilog. Its folder's name lists the choices that matter, with hyphens between:
# build/variants/compact-axi4lite/Sealcore.v, or build/variants/ecp5-sha+aes/Sealcore.v.

comma := ,
option_of = $(if $(filter default compact,$(1)),config,$(if $(filter wishbone axi4lite,$(1)),bus,$(if \
  $(filter portable ecp5 xilinx,$(1)),technology,cores)))

build/variants/%/Sealcore.v: $(CLASSPATH_FILE)
	$(call step,Generating Verilog for $*)
	$(GENERATE) $(foreach word,$(subst -, ,$*),--$(call option_of,$(word)) $(subst +,$(comma),$(word))) \
	  $(@D) >/dev/null
	touch $@

# The designs that sim/formal/test_proofs.py proves.
build/formal/Clocks.v: $(CLASSPATH_FILE)
	$(SCALA) sealcore.formal.Proofs $(@D)
	touch $@
