# The test suite. `make check TESTS='parser oracle:hang*'` runs a part of it; see tests/run.

SANITIZED := build-sanitize
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
TEST_CPPFLAGS = -Itests -DSOURCE_ROOT='"$(CURDIR)"' -DBUILD_ROOT='"$(abspath $(BUILD))"'

$(BUILD)/tests/%.o: ALL_CPPFLAGS += $(TEST_CPPFLAGS)

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o \
                            $(call objects,$(wildcard tests/support/*.c)) $(LIBRARY) | $(COMPANIONS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka

$(BUILD)/examples/%: examples/%.c $(wildcard include/*.h) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) -Iinclude $(CPPFLAGS) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $< $(LIBRARY) $(LIBS)

test-programs: all $(UNIT_TESTS) $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))

test: ## install what the tests need, and run them
	@scripts/need build cases install deb test
	@$(MAKE) $(PARALLEL) --silent check

check: test-programs ## run the tests, installing nothing
	set -f; BUILD=$(BUILD) tests/run $(TESTS)

sanitize: ## run the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	@$(MAKE) $(PARALLEL) --silent check BUILD=$(SANITIZED) SANITIZE=address,undefined CFLAGS='-O1 -g'

.PHONY: test test-programs check sanitize
