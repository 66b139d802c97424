# How much of the RTL the cocotb benches reach.

COVERED_BENCHES := $(addprefix sim/,bus/test_bus.py bus/test_faults.py cipher hash noise \
  memory/test_cache.py engine/test_lockstep.py engine/test_crossing.py engine/test_faults.py)

.PHONY: coverage
coverage: $(RTL) ## Measure the RTL's line and toggle coverage in the cocotb benches
	$(call step,Running the benches with coverage)
	rm -f build/coverage/*/sim.*.dat
	BENCH_COVERAGE=1 $(PYTEST) -m 'not full' $(COVERED_BENCHES)
	python -m sim.coverage
