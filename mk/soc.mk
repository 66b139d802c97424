# The simulated SoC: LiteX's Verilog and headers, and the Verilator model around them.

SOC := build/soc/soc.v
SIMULATOR := build/sim/simulator
TRACER := build/tracer/simulator
BIOS := build/soc/bios.bin
HARNESS_FLAGS := -std=c++20 -I$(CURDIR)/build/soc -I$(CURDIR)/sw/firmware/runtime
JOBS ?= $(shell nproc)

all: $(SIMULATOR) $(BIOS)

LITEX_MODULE := sw/host/sealcore/litex/module.py

$(SOC): $(wildcard soc/*.py boards/*.py) $(LITEX_MODULE) | $(TOOLS)
	$(call step,Generating the SoC)
	mkdir -p $(@D)
	$(call logged,python -m soc.simulation ecpix5 $(RTL) $(@D),$(@D)/generate.log)

$(BIOS): $(SOC) $(wildcard sw/firmware/bios/*)
	$(call step,Building the BIOS)
	python -m soc.bios $(@D)

.PHONY: tracer
tracer: $(TRACER) ## Build the simulator that `sealcore profile --wave` uses
$(TRACER): VERILATOR_FLAGS := --trace-vcd --trace-depth 3

$(SIMULATOR) $(TRACER): $(SOC) $(RTL) $(wildcard sim/soc/harness.* sim/soc/*.h) \
  $(addprefix sw/firmware/runtime/,crc32.h harness_services.h)
	$(call step,Building the simulator)
	mkdir -p $(@D)
	$(call logged,verilator --cc --exe --build -j $(JOBS) --Mdir $(@D) -o $(@F) --top-module soc \
	  -O3 --flatten --x-assign fast --x-initial fast --no-timing --no-assert --timescale 1ns/1ps $(VERILATOR_FLAGS) \
	  -CFLAGS '$(HARNESS_FLAGS) -march=native -fno-stack-protector' \
	  -MAKEFLAGS 'CXX=g++ LINK=g++ AR=ar OPT_FAST=-O2' \
	  sim/soc/harness.vlt $(SOC) -f build/soc/sources.f $(CURDIR)/sim/soc/harness.cpp,$(@D)/build.log)
	touch $@
