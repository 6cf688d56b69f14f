BUILD ?= build
PACKAGES := glib-2.0 yaml-0.1 libxxhash libpcre2-8 jansson
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wundef -Wvla -Wwrite-strings
ALL_CPPFLAGS := -D_GNU_SOURCE -Iinclude -Isrc \
                $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES))) $(CPPFLAGS)
ALL_CFLAGS := -std=gnu17 $(WARNINGS) $(CFLAGS)
LIBS := $(shell pkg-config --libs $(PACKAGES)) -lm

CLI_SOURCES := $(wildcard src/cli/*.c)
LIBRARY_SOURCES := $(filter-out src/cli/% src/shim/%,$(wildcard src/*/*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

all: $(BUILD)/mir-reduce

$(BUILD)/mir-reduce: $(call objects,$(CLI_SOURCES)) $(BUILD)/libmirreduce.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libmirreduce.a: $(call objects,$(LIBRARY_SOURCES))
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

-include $(wildcard $(BUILD)/src/*/*.d)
