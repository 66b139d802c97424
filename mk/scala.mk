# SpinalHDL to Verilog.

SCALA_SOURCES := $(shell find rtl sim -name '*.scala')
CLASSPATH_FILE := build/scala/classpath
RTL := build/rtl/Sealcore.v

# Two sbt runs in one checkout would overwrite each other's classes.
SBT := flock .tools/sbt.lock sbt --batch --warn
SCALA = java $(JAVA_FLAGS) -cp "$$(cat $(CLASSPATH_FILE))"
GENERATE = $(SCALA) sealcore.Generate

.PHONY: scala rtl
scala: $(CLASSPATH_FILE)
rtl: $(RTL) ## Generate the Verilog and the register header in build/rtl/

$(CLASSPATH_FILE): $(SCALA_SOURCES) build.sbt $(wildcard project/*.*) | .tools/java.ok
	$(call step,Compiling SpinalHDL (the first run downloads Scala))
	$(SBT) writeClasspath

$(RTL): $(CLASSPATH_FILE)
	$(call step,Generating Verilog)
	mkdir -p $(@D)
	$(call logged,$(SCALA) sealcore.GenerateCaches $(@D),$(@D)/generate.log)
	$(call logged,$(GENERATE) $(@D),$(@D)/generate.log)
	touch $@
