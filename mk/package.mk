# The wheel. It holds the sources, and what is generated from them for the default configuration.

READY_VARIANTS := $(patsubst %,build/variants/default-%/Sealcore.v, \
  wishbone-portable wishbone-ecp5 wishbone-xilinx axi4lite-portable axi4lite-ecp5 axi4lite-xilinx)

# The wheel has what these two lead to, so their absence there calls for nothing.
.SECONDARY: $(CLASSPATH_FILE) .tools/java.ok

.PHONY: dist
dist: $(RTL) $(READY_VARIANTS) $(MICROCODE:=.c) | $(TOOLS) ## Write the wheel and the source archive to build/dist/
	$(call step,Writing the wheel and the source archive to build/dist)
	rm -rf build/dist
	$(call logged,SEALCORE_READY_MADE='build/rtl build/ucode $(dir $(READY_VARIANTS))' \
	  python -m build --no-isolation --sdist --wheel --outdir build/dist,build/dist.log)
