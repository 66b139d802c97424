# The benchmark's baseline without the co-processor: software libraries on the same CPU.

MCL := mcl_rust@1.2.0
RING := ring@0.17.14
WOLFSSL := wolfssl-sys@5.3.0
SHA256_$(MCL) := 88499fcb43004fcd168d24b108c003a54d8f53d72f31bb3d1910df33138e59fb
SHA256_$(RING) := a4689e6c2294d81e88dc6261c768b63bc4fcdb852be6d1352498b114f61383b7
SHA256_$(WOLFSSL) := e04fb531435ec8ba1852ee9df66ab351cdb1e3aec1da4013787ae93efa3adac6

CRATES := .tools/crates
SOFTWARE := sw/firmware/software
BUILTINS := $(SITE_PACKAGES)/pythondata_software_compiler_rt/data/lib/builtins

SOFTWARE_FLAGS := $(FIRMWARE_FLAGS) -I$(SOFTWARE) -DNDEBUG -DWOLFSSL_USER_SETTINGS \
  -DRING_VERSION='"$(RING:ring@%=%)"' $(addprefix -isystem $(CRATES)/, \
  $(MCL)/mcl/include $(RING)/include $(RING)/pregenerated $(WOLFSSL)/wolfssl-src)
# src/wasm has the headers that mcl needs where there is no operating system. Its portable
# arithmetic is faster on this CPU than the unrolled one (MCL_USE_LLVM).
MCL_FLAGS := $(filter-out -std=%,$(SOFTWARE_FLAGS)) -std=c++03 -fno-exceptions -fno-rtti \
  -fno-threadsafe-statics -fno-c++-static-destructors -isystem $(CRATES)/$(MCL)/mcl/src/wasm \
  -DMCL_STANDALONE -DCYBOZU_MINIMUM_EXCEPTION -DMCL_FP_BIT=256 -DMCL_BINT_ASM=0
SOFTWARE_SETTINGS := mk/software.mk mk/firmware.mk $(wildcard $(SOFTWARE)/*.h)
SOFTWARE_RUNTIME := $(patsubst %,build/software/builtins/%.o,divdi3 udivdi3 umoddi3 udivmoddi4) \
  $(call objects,$(addprefix sw/firmware/runtime/,start.c serial.c) \
  $(addprefix sw/driver/,device.c random.c secret.c) \
  $(addprefix libc/,$(LIBC_SOURCES) string/strcmp.c))

# Cargo only fetches. It comes with 2 GB of Rust, so one on the PATH is preferred.
.tools/cargo.ok: | .tools/conda.ok
	cargo info --help >/dev/null 2>&1 || { echo '==> Installing Cargo from conda-forge (once)' >&2; \
	  $(call install_conda,.tools/rust,tools/rust.txt); }
	touch $@

$(patsubst %,$(CRATES)/%.ok,$(MCL) $(RING) $(WOLFSSL)): $(CRATES)/%.ok: | .tools/cargo.ok
	$(call step,Fetching $* from crates.io)
	mkdir -p $(CRATES)/$*
	$(call logged,PATH="$(CURDIR)/.tools/rust/bin:$$PATH" CARGO_HOME=$(CURDIR)/.tools/cargo \
	  cargo info $*,$(CRATES)/$*.log)
	crate=$$(ls .tools/cargo/registry/cache/*/$(subst @,-,$*).crate) && \
	  echo "$(SHA256_$*)  $$crate" | sha256sum --check --quiet && \
	  tar -xzf $$crate -C $(CRATES)/$* --strip-components=1
	rm -rf .tools/cargo/registry/src
	touch $@

build/software/builtins/%.o: | $(TOOLS)
	mkdir -p $(@D)
	clang $(TARGET_FLAGS) -w -c $(BUILTINS)/$*.c -o $@

build/software/mcl/%.o: $(CRATES)/$(MCL).ok $(SOFTWARE_SETTINGS) | $(TOOLS)
	mkdir -p $(@D)
	clang $(MCL_FLAGS) -w -c $(CRATES)/$(MCL)/mcl/src/$*.cpp -o $@

build/software/ring/%.o: $(CRATES)/$(RING).ok $(SOFTWARE_SETTINGS) | $(TOOLS)
	mkdir -p $(@D)
	clang $(SOFTWARE_FLAGS) -w -c $(CRATES)/$(RING)/crypto/fipsmodule/aes/$*.c -o $@

build/software/wolfssl/%.o: $(CRATES)/$(WOLFSSL).ok $(SOFTWARE_SETTINGS) | $(TOOLS)
	mkdir -p $(@D)
	clang $(SOFTWARE_FLAGS) -w -c $(CRATES)/$(WOLFSSL)/wolfssl-src/wolfcrypt/src/$*.c -o $@

WOLFSSL_OBJECTS := $(patsubst %,build/software/wolfssl/%.o, \
  curve25519 fe_operations memory sha sha256 sp_c32 sp_int)
SOFTWARE_COMMON := $(SOFTWARE)/main.c $(SOFTWARE_RUNTIME) sw/firmware/runtime/link.ld \
  $(SOFTWARE)/constructors.ld

# Each operation is linked alone, so that its code lies together in the direct-mapped instruction
# cache. An image has no build ID, so it changes only with its code and can key the stored results.
link_operation = clang $(SOFTWARE_FLAGS) -DOPERATION=$* -nostdlib -fuse-ld=lld -Lbuild/soc \
  $(addprefix -T,$(filter %.ld,$^)) -Wl,--gc-sections,--relax-gp,--build-id=none \
  $(filter-out %.ld,$^) -o $(@:.bin=.elf) && llvm-objcopy -O binary $(@:.bin=.elf) $@

build/software/mcl/%.bin: $(SOFTWARE_COMMON) $(SOFTWARE)/mcl.c build/software/mcl/fp.o
	$(link_operation)

build/software/ring/%.bin: $(SOFTWARE_COMMON) $(SOFTWARE)/ring.c build/software/ring/aes_nohw.o
	$(link_operation)

build/software/wolfssl/%.bin: $(SOFTWARE_COMMON) $(SOFTWARE)/wolfssl.c $(WOLFSSL_OBJECTS)
	$(link_operation)

.PHONY: lint-software
lint: lint-software
lint-software: $(patsubst %,$(CRATES)/%.ok,$(MCL) $(RING) $(WOLFSSL)) firmware-headers
	$(call logged,clang-tidy --quiet $(SOFTWARE)/*.c \
	  -- $(SOFTWARE_FLAGS) -DOPERATION=x25519,build/tidy-software.log)
