# The program, its library, and its companions, which run inside a test.

BUILD ?= build
CFLAGS ?= -O2 -g
# A list for -fsanitize=. Objects do not record their flags, so give such a build its own BUILD.
SANITIZE ?=

MODULES := glib-2.0 yaml-0.1 libxxhash libpcre2-8 jansson gmp
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wundef -Wvla -Wwrite-strings

# Asked on first use, so that `make demo` can start on a machine that lacks the libraries.
find_modules = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(MODULES))) \
               $(if $(filter-out 0,$(.SHELLSTATUS)),$(error $(MISSING_MODULES)))
MISSING_MODULES := pkg-config must find $(MODULES); `scripts/need build` installs them
MODULE_CFLAGS = $(eval MODULE_CFLAGS := $$(find_modules))$(MODULE_CFLAGS)
# libiberty is a static library, of which only the demangler is linked.
LIBS = $(shell pkg-config --libs $(MODULES)) -liberty -lm
ALL_CPPFLAGS = -D_GNU_SOURCE -DCOMPANION_FOLDER='"$(COMPANION_FOLDER)"' -Iinclude -Isrc \
               $(MODULE_CFLAGS) $(CPPFLAGS)
PLAIN_CFLAGS = -std=gnu17 -fPIC $(WARNINGS) $(CFLAGS)
ALL_CFLAGS = $(PLAIN_CFLAGS) -fno-semantic-interposition \
             $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer \
                              -DSANITIZED)

CLI_SOURCES := $(wildcard src/cli/*.c)
LIBRARY_SOURCES := $(filter-out src/cli/% src/exec/shim/% src/exec/guard/% src/exec/client/%, \
                                $(wildcard src/*/*.c src/*/*/*.c src/*/*/*/*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

PROGRAM := $(BUILD)/mir-reduce
LIBRARY := $(BUILD)/libmirreduce.a
COMPANIONS := $(addprefix $(BUILD)/mir-reduce-,shim.so guard.so client)
# Where a program that links the library finds them.
COMPANION_FOLDER = $(abspath $(BUILD))

all: $(PROGRAM) $(LIBRARY) $(COMPANIONS)

$(PROGRAM): $(call objects,$(CLI_SOURCES)) $(LIBRARY)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES))
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/mir-reduce-shim.so: $(wildcard src/exec/shim/* src/exec/linux/tree.* src/exec/linux/descriptors.*)
$(BUILD)/mir-reduce-guard.so: $(wildcard src/exec/guard/*)
$(BUILD)/mir-reduce-client: $(wildcard src/exec/client/* src/exec/linux/descriptors.*)

# The libraries run inside the user's programs, which have no sanitizer runtime to offer them. The
# client is static because it starts in every test.
$(COMPANIONS): $(wildcard src/exec/*/protocol.h)
	@mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE -Isrc $(CPPFLAGS) $(filter-out -fsanitize%,$(PLAIN_CFLAGS) $(LDFLAGS)) \
	  -fvisibility=hidden $(if $(suffix $@),-shared -z now,-static) -o $@ $(filter %.c,$^) -ldl

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

# The compiler does not list what the assembler embeds.
$(BUILD)/src/triage/page.o: src/triage/page.css src/triage/page.js

-include $(wildcard $(addprefix $(BUILD)/,*/*.d */*/*.d */*/*/*.d */*/*/*/*.d))
