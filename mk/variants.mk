# Other configurations, which tests ask for: `make build/variants/NAME/Sealcore.v OPTIONS=...`.

build/variants/%/Sealcore.v: $(CLASSPATH_FILE)
	$(GENERATE) $(OPTIONS) $(@D) >/dev/null
	touch $@
