# `make help` lists the targets. Sources are found by wildcard, so a new file needs no edit here.

all: ## build build/mir-reduce and its library

# For the targets that install packages and then start make again.
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

include mk/build.mk
include mk/test.mk
include mk/lint.mk
include mk/install.mk
include mk/fuzz.mk
include mk/bench.mk

demo: ## install what is missing, build, and take two real bugs from C files to lit tests
	@scripts/need build demo
	@echo "Building $(PROGRAM)"
	@$(MAKE) $(PARALLEL) --silent all
	@examples/demo.sh $(PROGRAM) $(BUILD)/demo

clean: ## remove what was built
	$(RM) -r $(BUILD) $(SANITIZED) $(FUZZED) build-clang

help: ## show this list
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile mk/*.mk | sort | expand -t 16

.PHONY: all demo clean help
.DELETE_ON_ERROR:
.SECONDARY:
