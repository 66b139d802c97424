# Needs only make and python3. `make help` lists the targets and `make V=1` shows each command.

SHELL := /bin/sh
MAKEFLAGS += --no-builtin-rules
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
$(V).SILENT:

# Recipes read a user's file names from the environment, so nothing interprets their characters.
override FILE := $(value FILE)
override PROGRAM := $(value PROGRAM)
override ONLY := $(value ONLY)
export FILE PROGRAM ONLY
MAKEOVERRIDES :=

# $(call step,TEXT) reports progress.
step = @echo '==> $(1)' >&2
# $(call logged,COMMAND,FILE) shows a chatty command's output only if it fails.
logged = $(1) >$(2) 2>&1 || { cat $(2) >&2; exit 1; }

# These come first because the other parts use their variables.
BASE_PARTS := mk/tools.mk mk/scala.mk mk/soc.mk mk/ecp5.mk mk/route.mk
include $(BASE_PARTS) $(filter-out $(BASE_PARTS),$(sort $(wildcard mk/*.mk)))

.PHONY: all clean help
all: $(TOOLS) ## Build everything for simulation, and build/bin/sealcore

clean: ## Remove build/, but keep the tools
	rm -rf build project/project project/target

help: ## List the targets
	sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14
