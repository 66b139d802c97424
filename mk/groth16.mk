# The Groth16 example, and a proof from snarkjs to try it on.

SNARKJS := $(CURDIR)/.tools/snarkjs/node_modules
PROOF := build/examples/groth16/proof.json

.PHONY: groth16
groth16: $(PROOF) ## Make a proof with snarkjs, and verify it on the simulated SoC
	examples/groth16/verify.py $(addprefix $(<D)/,verification_key.json public.json proof.json)

build/examples/groth16.bin: $(call objects,examples/groth16/main.c) $(LIBRARY)
	mkdir -p $(@D)
	$(call link,$<,$(basename $@))

$(PROOF): examples/groth16/product.circom examples/groth16/prove.js .tools/snarkjs.ok
	$(call step,Making a proof with snarkjs)
	mkdir -p $(@D)
	$(call logged,$(SNARKJS)/.bin/circom2 $< --r1cs --wasm --output $(@D),$(@D)/circom.log)
	cd $(@D) && NODE_PATH=$(SNARKJS) node $(CURDIR)/examples/groth16/prove.js

.tools/snarkjs.ok: examples/groth16/package.json | $(TOOLS)
	$(call step,Installing snarkjs and circom from npm)
	mkdir -p $(basename $@)
	cp $< $(basename $@)
	npm install --prefix $(basename $@) --no-package-lock --no-audit --no-fund --loglevel=error >/dev/null
	touch $@

-include $(patsubst %.o,%.d,$(call objects,examples/groth16/main.c))
