# Installs the pinned tools under .tools/. A step's stamp is written last, so an interrupted
# step runs again.

ifneq ($(words $(CURDIR)),1)
$(error Verilator cannot build under a path with spaces: move the checkout from "$(CURDIR)")
endif

PREFIX := $(CURDIR)/.tools/env
TOOLS := .tools/conda.ok .tools/pypi.ok .tools/npm.ok .tools/activate

# Behind a private certificate authority, only the system's trust store lets Java download.
TRUST_STORE := $(wildcard /etc/ssl/certs/java/cacerts)

TOOL_VARIABLES := JAVA_HOME SBT_OPTS COURSIER_CACHE NODE_PATH PYTHONPATH \
  PYTHONPYCACHEPREFIX PYTHONNOUSERSITE HYPOTHESIS_STORAGE_DIRECTORY
export PATH $(TOOL_VARIABLES)
unexport VERILATOR_ROOT PYTHONHOME

HOST_PATH := $(PATH)
PATH := $(PREFIX)/bin:$(PATH)
JAVA_HOME := $(PREFIX)/lib/jvm
JAVA_FLAGS := -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss16m
SBT_OPTS := $(JAVA_FLAGS) -Xmx2g -Dsbt.global.base=.tools/sbt -Dsbt.boot.directory=.tools/sbt/boot \
  -Dsbt.ivy.home=.tools/sbt/ivy -Dsbt.server.autostart=false \
  $(TRUST_STORE:%=-Djavax.net.ssl.trustStore=%)
COURSIER_CACHE := $(CURDIR)/.tools/maven
NODE_PATH := $(CURDIR)/.tools/node_modules
PYTHONPATH := $(CURDIR):$(CURDIR)/sw:$(CURDIR)/sw/host
PYTHONPYCACHEPREFIX := $(CURDIR)/.tools/pycache
PYTHONNOUSERSITE := 1
HYPOTHESIS_STORAGE_DIRECTORY := $(CURDIR)/build/hypothesis

.PHONY: tools
tools: $(TOOLS) ## Install the pinned tools into .tools/

# `. .tools/activate` gives a shell the same environment.
.tools/activate: mk/tools.mk | .tools/conda.ok
	printf '%s\n' 'export PATH="$(PREFIX)/bin:$$PATH"' \
	  $(foreach name,$(TOOL_VARIABLES),"export $(name)='$($(name))'") >$@

.tools/conda.ok: tools/conda.txt
	$(call step,Installing compilers and simulators from conda-forge (once))
	rm -rf $@ .tools/env
	PATH='$(HOST_PATH)' python3 -m venv --clear .tools/bootstrap
	.tools/bootstrap/bin/pip install --quiet py-rattler==0.30.2
	.tools/bootstrap/bin/python tools/install_conda.py $< $(PREFIX)
	touch $@

.tools/pypi.ok: tools/pypi.txt .tools/conda.ok
	$(call step,Installing Python packages from PyPI)
	python -m pip install --quiet --no-compile --root-user-action=ignore --requirement $<
	touch $@

.tools/npm.ok: tools/package.json .tools/conda.ok
	$(call step,Installing mcl from npm)
	cp $< .tools/
	npm install --prefix .tools --no-package-lock --no-audit --no-fund --loglevel=error >/dev/null
	touch $@
