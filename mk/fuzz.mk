# The firmware as a native program on a mock co-processor, under libFuzzer and the sanitizers.

FUZZER := build/fuzz/firmware
FUZZ_MOCKS := $(wildcard sim/fuzz/*.c)
FUZZ_SOURCES := $(filter-out sw/firmware/runtime/% %/scratch.c,$(LIBRARY_SOURCES) $(SERVER_SOURCES))
FUZZ_FLAGS := -std=gnu2x -O1 -gline-tables-only -fno-pie -Wall -Wextra -Isim/fuzz/port \
  $(filter -I%,$(FIRMWARE_FLAGS)) -Isw/firmware/commands
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all \
  -fsanitize-address-use-after-return=never
FUZZ_FEEDBACK := -fsanitize=fuzzer-no-link -fprofile-instr-generate -fcoverage-mapping

fuzz_objects = $(1:%=build/fuzz/objects/%.o)
FUZZ_OBJECTS = $(call fuzz_objects,$(FUZZ_MOCKS) $(FUZZ_SOURCES) $(GENERATED_C) build/firmware/commands.c)

$(call fuzz_objects,$(FUZZ_SOURCES)): FUZZ_EXTRA = $(FUZZ_FEEDBACK)
$(call fuzz_objects,%/server.c): FUZZ_FLAGS += -Dmain=server_main
# Its comparisons are not steered, or one kind of key would stand in for another.
$(call fuzz_objects,%/key_cache.c): FUZZ_FLAGS += -Dsc_equal=__real_sc_equal
$(call fuzz_objects,%/commands.c): FUZZ_EXTRA = -O0 -fsanitize=fuzzer-no-link

$(call fuzz_objects,%): % mk/fuzz.mk | firmware-headers
	mkdir -p $(@D)
	clang $(FUZZ_FLAGS) $(SANITIZERS) $(FUZZ_EXTRA) -MD -MP -c $< -o $@

$(FUZZER): $(FUZZ_OBJECTS)
	$(call step,Linking the fuzzer)
	clang -no-pie -fuse-ld=lld $(SANITIZERS) -fsanitize=fuzzer -fprofile-instr-generate $^ -o $@ \
	  $$(sed -n 's/^WRAP(\(.*\));/-Wl,--wrap=\1/p' $(FUZZ_MOCKS))

.PHONY: fuzz lint-fuzzer
lint: lint-fuzzer
lint-fuzzer: firmware-headers
	$(call logged,clang-tidy --quiet $(FUZZ_MOCKS) -- $(FUZZ_FLAGS),build/fuzzer-tidy.log)

test test-full: $(FUZZER)
fuzz: $(FUZZER) ## Fuzz each kind of decoder for 10 minutes
	python -m sim.fuzz

-include $(FUZZ_OBJECTS:.o=.d)
