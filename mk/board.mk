# Bitstreams for the boards, and loading them.

BOARDS := $(sort $(basename $(notdir $(shell grep -l '^SEED = ' boards/*.py))))
BOARD ?= ecpix5
BOARD_FOLDER := build/boards/$(BOARD)
BITSTREAM := $(BOARD_FOLDER)/sealcore.bit
LOADER ?= openFPGALoader
LOADER_BOARD ?= $(firstword $(subst _, ,$(BOARD)))
BOARD_SOURCES := $(filter-out soc/test_% $(addprefix soc/,closure.py report.py simulation.py),$(wildcard soc/*.py boards/*.py)) \
  $(wildcard sw/firmware/bios/*) sw/firmware/runtime/picolibc.h sw/host/sealcore/port.py $(LITEX_MODULE)

.PHONY: bitstream load flash loader

ifneq ($(words $(BOARD)) $(filter $(BOARDS),$(BOARD)),1 $(BOARD))
bitstream load flash:
	$(error BOARD must be one of: $(BOARDS))
else
setting = $(shell sed -n 's/^$(1) = //p' boards/$(BOARD).py | tr -d '"')
BOARD_SEED := $(or $(SEED),$(call setting,SEED))
CONFIGURATION := $(or $(call setting,CONFIGURATION),default)
CORE := $(call ecp5_netlist,$(CONFIGURATION))
ROUTED := $(BOARD_FOLDER)/seed-$(BOARD_SEED)
$(eval $(call route_rules,$(BOARD_FOLDER),$(BOARD_SEED)))

# The last bitstream goes first, so that none is left to load after a failure.
bitstream: ## Build build/boards/BOARD/sealcore.bit, and check its timing: BOARD=ecpix5, ecpix5_45f or ulx3s
	rm -f $(BITSTREAM) $(BOARD_FOLDER)/report.json
	$(MAKE) --no-print-directory BOARD=$(BOARD) SEED=$(BOARD_SEED) $(ROUTED)/top.bit
	cp $(ROUTED)/report.json $(BOARD_FOLDER)/
	python -m soc.closure $(BOARD) $(ROUTED)/report.json constraints/crossings.toml
	cp $(ROUTED)/top.bit $(BITSTREAM)

load: loader ## Load the bitstream into the board's FPGA, until the power goes
	$(LOADER) --board $(LOADER_BOARD) $(BITSTREAM)

flash: loader ## Write the bitstream to the board's flash, to load at each power-on
	$(LOADER) --board $(LOADER_BOARD) --write-flash --verify $(BITSTREAM)

loader:
	command -v $(LOADER) >/dev/null || \
	  { echo '$(LOADER) is not on the PATH: docs/boards.md says how to get it' >&2; exit 1; }
	test -f $(BITSTREAM) || \
	  { echo 'There is no bitstream yet: run `make bitstream BOARD=$(BOARD)`' >&2; exit 1; }

$(BOARD_FOLDER)/top.v: $(BOARD_SOURCES) | $(TOOLS)
	$(call step,Generating the SoC and its BIOS)
	mkdir -p $(@D)
	$(call logged,python -m soc.board $(BOARD) $(RTL) $(@D),$(@D)/generate.log)
	touch $@

$(BOARD_FOLDER)/synthesized.json: $(BOARD_FOLDER)/top.v $(RTL) $(CORE) constraints/link.ys
	$(call step,Synthesizing the rest of the SoC)
	$(call logged,yosys -p 'read_json $(CORE); design -stash core' \
	  -p "read_verilog -lib $(call verilog,$(CONFIGURATION),ecp5)" \
	  -p "read_verilog $$(xargs <$(@D)/sources.txt)" \
	  -p 'script constraints/synthesis.ys; script constraints/link.ys' -o $@,$(@D)/synthesize.log)

$(ROUTED)/top.bit: $(ROUTED)/report.json
	$(call step,Writing the bitstream)
	yowasp-ecppack --compress $(@D)/top.config $@
endif
