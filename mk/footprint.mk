# Each scheme's flash and stack, from a program that uses that one alone.

FOOTPRINT := sim/footprint/main.c sim/footprint/footprint.h $(LIBRARY)
link_footprint = mkdir -p $(@D) && \
  $(call link,-DSUBJECT=sc_$* $(1) $(filter %.c,$^),$(basename $@))

.PHONY: footprint
footprint: all ## List each scheme's flash and stack
	python -m sim.footprint.measure

build/footprint/groupsc-%.bin: sim/footprint/groupsc.c $(FOOTPRINT)
	$(link_footprint)

build/footprint/%.bin: sim/footprint/scheme.c $(FOOTPRINT)
	$(call link_footprint,$(if $(filter joint_seg,$*),-DJOINT))
