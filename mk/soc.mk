# The simulated SoC: LiteX's Verilog and headers, and the Verilator model around them.

SOC := build/soc/soc.v
SIMULATOR := build/sim/simulator
TRACER := build/tracer/simulator
BIOS := build/soc/bios.bin
SOC_FOLDER := build/soc
HARNESS_FLAGS = -std=c++20 -I$(CURDIR)/$(SOC_FOLDER) -I$(CURDIR)/sw/firmware/runtime
JOBS ?= $(shell nproc)

all: $(SIMULATOR) $(BIOS)

LITEX_MODULE := sw/host/sealcore/litex/module.py

# $(call verilog,CONFIGURATION,TECHNOLOGY) is the co-processor's file.
verilog = build/variants/$(1)-$(2)/Sealcore.v

.PHONY: compact
compact: build/compact/sim/simulator ## Build a simulator of the SoC of BOARD=ecpix5_45f
build/compact/sim/simulator: build/compact/soc/soc.v $(call verilog,compact,portable)
build/compact/sim/simulator: SOC_FOLDER := build/compact/soc
build/compact/soc/soc.v: SIMULATED := ecpix5_45f $(call verilog,compact,portable)
$(SOC): SIMULATED := ecpix5 $(RTL)

$(SOC) build/compact/soc/soc.v: $(wildcard soc/*.py boards/*.py) $(LITEX_MODULE) | $(TOOLS)
	$(call step,Generating the SoC)
	mkdir -p $(@D)
	$(call logged,python -m soc.simulation $(SIMULATED) $(@D),$(@D)/generate.log)

$(BIOS): $(SOC) $(wildcard sw/firmware/bios/*)
	$(call step,Building the BIOS)
	python -m soc.bios $(@D)

.PHONY: tracer
tracer: $(TRACER) ## Build the simulator that `sealcore profile --wave` uses
$(TRACER): VERILATOR_FLAGS := --trace-vcd --trace-depth 3

$(SIMULATOR) $(TRACER): $(SOC)
$(SIMULATOR) $(TRACER) build/compact/sim/simulator: $(RTL) $(wildcard sim/soc/harness.* sim/soc/*.h) \
  $(addprefix sw/firmware/runtime/,crc32.h harness_services.h)
	$(call step,Building the simulator)
	mkdir -p $(@D)
	$(call logged,verilator --cc --exe --build -j $(JOBS) --Mdir $(@D) -o $(@F) --top-module soc \
	  -O3 --flatten --x-assign fast --x-initial fast --no-timing --no-assert --timescale 1ns/1ps $(VERILATOR_FLAGS) \
	  -CFLAGS '$(HARNESS_FLAGS) -march=native -fno-stack-protector' \
	  -MAKEFLAGS 'CXX=g++ LINK=g++ AR=ar OPT_FAST=-O2' \
	  sim/soc/harness.vlt $(SOC_FOLDER)/soc.v -f $(SOC_FOLDER)/sources.f \
	  $(CURDIR)/sim/soc/harness.cpp,$(@D)/build.log)
	touch $@
