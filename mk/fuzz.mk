# libFuzzer harnesses for the parsers. A corpus grows in build-fuzz/corpus from run to run, and an
# input that breaks a parser is saved in build-fuzz/findings.

FUZZERS ?= $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SECONDS ?= 60
FUZZ_FLAGS ?= -max_total_time=$(FUZZ_SECONDS)
FUZZ_CC ?= clang-14
FUZZED := build-fuzz

fuzz: ## fuzz each parser for FUZZ_SECONDS (60); FUZZERS='mir ir' chooses some
	@scripts/need build cases clang
	@$(MAKE) $(PARALLEL) --silent $(FUZZED)/seeds/done
	@$(MAKE) $(PARALLEL) --silent --keep-going $(addprefix fuzz/,$(FUZZERS)) BUILD=$(FUZZED) \
	  CC=$(FUZZ_CC) SANITIZE=address,undefined,fuzzer-no-link CFLAGS='-O1 -g'

$(FUZZED)/seeds/done: tests/fuzz/make-seeds | all
	MIR_REDUCE=$(abspath $(PROGRAM)) $< $(@D)
	touch $@

$(BUILD)/tests/fuzz/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(LIBRARY)
	$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

fuzz/%: $(BUILD)/tests/fuzz/%_fuzz
	mkdir -p $(BUILD)/corpus/$* $(BUILD)/findings
	G_SLICE=always-malloc G_DEBUG=fatal-criticals $< -timeout=10 -max_len=6000 $(FUZZ_FLAGS) \
	  -artifact_prefix=$(BUILD)/findings/$*- $(BUILD)/corpus/$* $(BUILD)/seeds/$* 2>$(BUILD)/$*.log || \
	  { grep -av '^#' $(BUILD)/$*.log | head -n 80; exit 1; }
	echo "$*: $$(tail -n 1 $(BUILD)/$*.log)"

.PHONY: fuzz
