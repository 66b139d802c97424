# The `sealcore` command.

.PHONY: demo demo-file
all: build/bin/sealcore

build/bin/sealcore: mk/host.mk | $(TOOLS)
	mkdir -p $(@D)
	printf '%s\n' '#!/bin/sh' '. $(CURDIR)/.tools/activate' 'exec python -P -m sealcore "$$@"' >$@
	chmod +x $@

# A mistyped name is reported before the long first build.
demo-file:
	test -z "$$FILE" || ls -d -- "$$FILE" >/dev/null

demo: demo-file all ## Signcrypt a file (FILE=, or the README), open it, trace and revoke its sender; SCHEME= or CURVE= for another
	build/bin/sealcore demo --curve "$${CURVE:-bn254}" $${SCHEME:+--scheme "$$SCHEME"} $${FILE:+-- "$$FILE"}
