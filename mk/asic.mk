# An estimate of the co-processor as an ASIC. docs/sizes.md says what it leaves out.

CONFIG ?= default
ASIC := build/asic/$(CONFIG)

# Unless they are named, OpenSTA and the cells come from Debian's packages, unpacked without root.
DEBIAN := $(CURDIR)/.tools/debian
STA ?= $(DEBIAN)/usr/bin/sta
LIBERTY ?= $(DEBIAN)/usr/share/qflow/tech/osu018/osu018_stdcells.lib
NAND ?= NAND2X1
INVERTER ?= INVX1
UNPACKED := $(if $(filter $(DEBIAN)/%,$(STA) $(LIBERTY)),.tools/debian.ok)

.PHONY: asic
asic: $(ASIC)/timing.log ## Estimate gates, memory bits and the critical path on standard cells
	python -m soc.flows.asic $(ASIC) $(NAND)

.tools/debian.ok:
	$(call step,Fetching OpenSTA and the OSU 0.18 um cells from Debian)
	rm -rf $(DEBIAN) && mkdir -p $(DEBIAN)
	cd $(DEBIAN) && apt-get download -qq opensta libtcl8.6 qflow-tech-osu018 2>fetch.log || { cat fetch.log; \
	  echo 'Without Debian or Ubuntu, run `make asic STA=PROGRAM LIBERTY=FILE NAND=CELL INVERTER=CELL`'; exit 1; } >&2
	for package in $(DEBIAN)/*.deb; do dpkg --extract $$package $(DEBIAN) || exit; done
	touch $@

# This changes only with its contents, so that another LIBERTY maps the design again.
$(ASIC)/cells.lib: $(UNPACKED) always
	mkdir -p $(@D)
	cmp -s $(LIBERTY) $@ || cp $(LIBERTY) $@
.PHONY: always

$(ASIC)/netlist.v: $(call verilog,$(CONFIG),portable) $(ASIC)/cells.lib \
  $(wildcard constraints/asic/*) | $(TOOLS)
	$(call step,Mapping to standard cells)
	echo 'set_driving_cell $(INVERTER)' >$(@D)/drive.txt
	yosys -qq -l $(@D)/synthesize.log -f verilog $< -p 'script constraints/asic/portable.ys' \
	  -p 'dfflibmap -liberty $(@D)/cells.lib' \
	  -p 'abc -liberty $(@D)/cells.lib -constr $(@D)/drive.txt -script constraints/asic/map.abc' \
	  -p 'splitnets; opt_clean -purge; select -assert-none t:$$_*' \
	  -p 'tee -q -o $(@D)/cells.json stat -json -liberty $(@D)/cells.lib' \
	  -p 'write_verilog -noattr -simple-lhs $@' \
	  -p 'setparam -unset ADDRESS_BITS -unset WIDTH; write_verilog -noattr -simple-lhs $(@D)/timed.v'

$(ASIC)/timing.log: $(ASIC)/netlist.v
	$(call step,Timing)
	cd $(@D) && LD_LIBRARY_PATH=$(firstword $(wildcard $(DEBIAN)/usr/lib/*-linux-*)) \
	  $(if $(filter $(DEBIAN)/%,$(STA)),TCL_LIBRARY=$(DEBIAN)/usr/share/tcltk/tcl8.6) \
	  $(call logged,$(STA) -no_splash -exit $(CURDIR)/constraints/asic/timing.tcl,$(@F))
