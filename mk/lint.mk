# Static checks. The tools' versions are fixed, since each release formats and warns differently.

CLANG_FORMAT ?= clang-format-14
CLANG_TIDY ?= clang-tidy-14

CODE_FOLDERS = $(wildcard .ci bench examples include interestingness packaging recipes scripts src tests)
# The C in these folders is input to the compilers under test, often for another target.
INPUTS = -path tests/cases -o -path tests/data/programs -o -path tests/data/optimiser
find_code = $(sort $(shell find $(CODE_FOLDERS) \( $(INPUTS) \) -prune -o -type f $(1) -print))
C_FILES = $(call find_code,-name '*.[ch]')
PYTHON_FILES = $(call find_code,-name '*.py') $(wildcard tests/cases/*/*.py tests/data/programs/*.py)
SHELL_FILES = $(sort $(call find_code,-name '*.sh') \
                     $(shell grep -rlE '^.(!.*[/ ](ba)?sh$$| shellcheck shell=)' $(CODE_FOLDERS)))

lint: ## check format, clang-tidy, shellcheck, mypy and the order of folders
	@scripts/need build lint
	@$(MAKE) $(PARALLEL) --keep-going lint-format lint-layers lint-shell lint-python \
	  $(addprefix tidy/,$(filter %.c,$(C_FILES)))

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)

lint-layers:
	@scripts/check-layers

lint-shell:
	@shellcheck --external-sources $(SHELL_FILES)

# One at a time, because scripts in different folders may share a name.
lint-python:
	@for file in $(PYTHON_FILES); do \
	  mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy $$file || exit; \
	done

# `make tidy/src/base/files.c` checks one file.
tidy/%: %
	@$(CLANG_TIDY) --quiet $< -- -std=gnu17 -fno-caret-diagnostics $(ALL_CPPFLAGS) $(TEST_CPPFLAGS)

format: ## format the C code in place
	$(CLANG_FORMAT) -i $(C_FILES)

.PHONY: lint lint-format lint-layers lint-shell lint-python format
