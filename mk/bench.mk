# Benchmarks. Each rewrites its part of docs/benchmarks.md.

# Patterns for the names in tests/cases, and the seconds that one reduction may take.
CASES ?= *
LIMIT ?= 180

bench: bench-flags bench-wrong-code ## compare with llvm-reduce (about 20 minutes); CASES='wasm-*' chooses some
	@scripts/need build cases
	@$(MAKE) $(PARALLEL) --silent all
	set -f; BUILD=$(BUILD) bench/compare.py --limit=$(LIMIT) -o bench/comparison.json $(CASES)
	bench/publish.py bench/comparison.json docs
	set -f; BUILD=$(BUILD) bench/compare_ir.py --limit=$(LIMIT) docs $(CASES)

bench-scaling: ## measure how time and memory grow with the input
	@scripts/need build cases
	@$(MAKE) $(PARALLEL) --silent all $(BUILD)/bench/phases
	set -f; BUILD=$(BUILD) bench/scaling.py docs $(CASES)

bench-wrong-code: ## reduce generated programs that are miscompiled
	@scripts/need build cases test
	@$(MAKE) $(PARALLEL) --silent all
	BUILD=$(BUILD) bench/wrong_code.py --limit=$(LIMIT) docs

bench-flags: ## check the opt and llc commands that are derived from a compiler's flags
	@scripts/need build cases test
	@$(MAKE) $(PARALLEL) --silent all $(BUILD)/bench/flags/same_code
	BUILD=$(BUILD) bench/flags/check

$(BUILD)/bench/phases $(BUILD)/bench/flags/same_code: %: %.o $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

.PHONY: bench bench-flags bench-wrong-code bench-scaling
