# Installs the pinned tools under .tools/. A step's stamp is written last, so an interrupted
# step runs again.

ifneq ($(words $(CURDIR)),1)
$(error Verilator cannot build under a path with spaces: move the checkout from "$(CURDIR)")
endif

PREFIX := $(CURDIR)/.tools/env
TOOLS := .tools/conda.ok .tools/pypi.ok .tools/npm.ok .tools/activate
JAVA_PREFIX := $(CURDIR)/.tools/java

# An installed package has no tools/development/, and its own Python can install from conda-forge.
CONDA_LISTS := $(wildcard tools/conda.txt tools/make.txt tools/development/conda.txt)
PYPI_LISTS := $(wildcard tools/pypi.txt tools/development/pypi.txt)
INSTALLER := .tools/bootstrap/bin/python
BOOTSTRAP := $(if $(filter file,$(origin INSTALLER)),.tools/bootstrap.ok)

# $(call install_conda,PREFIX,LISTS)
install_conda = rm -rf $(1) && env -u PYTHONNOUSERSITE '$(INSTALLER)' tools/install_conda.py $(1) $(2)

# Behind a private certificate authority, only the system's trust store lets Java download.
TRUST_STORE := $(wildcard /etc/ssl/certs/java/cacerts)

TOOL_VARIABLES := JAVA_HOME SBT_OPTS COURSIER_CACHE NODE_PATH PYTHONPATH \
  PYTHONPYCACHEPREFIX PYTHONNOUSERSITE HYPOTHESIS_STORAGE_DIRECTORY
export PATH $(TOOL_VARIABLES)
unexport VERILATOR_ROOT PYTHONHOME

HOST_PATH := $(PATH)
PATH := $(PREFIX)/bin:$(JAVA_PREFIX)/bin:$(PATH)
JAVA_HOME := $(JAVA_PREFIX)/lib/jvm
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
tools: $(TOOLS) .tools/java.ok ## Install the pinned tools into .tools/

# `. .tools/activate` gives a shell the same environment.
.tools/activate: mk/tools.mk | .tools/conda.ok
	printf '%s\n' 'export PATH="$(PREFIX)/bin:$(JAVA_PREFIX)/bin:$$PATH"' \
	  $(foreach name,$(TOOL_VARIABLES),"export $(name)='$($(name))'") >$@

.tools/bootstrap.ok:
	PATH='$(HOST_PATH)' python3 -m venv --clear .tools/bootstrap
	.tools/bootstrap/bin/pip install --quiet $$(grep py-rattler tools/development/pypi.txt)
	touch $@

.tools/conda.ok: $(CONDA_LISTS) | $(BOOTSTRAP)
	$(call step,Installing compilers and simulators from conda-forge (once))
	rm -f $@
	$(call install_conda,$(PREFIX),$^)
	touch $@

.tools/java.ok: tools/java.txt | $(BOOTSTRAP)
	$(call step,Installing Java and sbt from conda-forge (once))
	rm -f $@
	$(call install_conda,$(JAVA_PREFIX),$<)
	touch $@

.tools/pypi.ok: $(PYPI_LISTS) .tools/conda.ok
	$(call step,Installing Python packages from PyPI)
	PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 python -m pip install --quiet --no-compile \
	  --root-user-action=ignore $(PYPI_LISTS:%=--requirement %)
	touch $@

.tools/npm.ok: tools/package.json .tools/conda.ok
	$(call step,Installing mcl from npm)
	cp $< .tools/
	npm install --prefix .tools --cache .tools/npm-cache --no-package-lock --no-audit --no-fund \
	  --loglevel=error >/dev/null
	touch $@
