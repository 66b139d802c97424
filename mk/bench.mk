# The benchmark.

.PHONY: bench bench-record

bench: all ## Time every operation, and write build/bench/report.html; ONLY= picks rows
	build/bin/sealcore bench $${ONLY:+--only "$$ONLY"}

bench-record: all ## Record the cycle counts that `make test` holds
	python -m sim.e2e.headline
