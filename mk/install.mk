# Installation and packages. docs/install.md lists what goes where.

PREFIX ?= /usr/local
OBJCOPY ?= objcopy
VERSION = $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' src/base/version.h)
STAGE := $(BUILD)/install
DESTINATION = $(DESTDIR)$(PREFIX)

PUBLIC_HEADERS := $(wildcard include/*.h)
READY_SCRIPTS := $(wildcard interestingness/* recipes/*)
MANUAL := LICENSE $(wildcard README.md CHANGELOG.md CONTRIBUTING.md docs/*)

# Each entry is SOURCE:DESTINATION. Both `install` and `uninstall` read this list.
INSTALLED = $(STAGE)/mir-reduce:bin/mir-reduce \
            $(foreach file,$(COMPANIONS),$(file):lib/mir-reduce/$(notdir $(file))) \
            $(STAGE)/libmirreduce.a:lib/libmirreduce.a \
            $(STAGE)/mirreduce.pc:lib/pkgconfig/mirreduce.pc \
            $(STAGE)/mir-reduce.1:share/man/man1/mir-reduce.1 \
            packaging/completion.bash:share/bash-completion/completions/mir-reduce \
            $(foreach file,$(PUBLIC_HEADERS),$(file):$(file)) \
            $(foreach file,$(READY_SCRIPTS),$(file):share/mir-reduce/$(file)) \
            $(foreach file,$(MANUAL),$(file):share/doc/mir-reduce/$(file))
OWN_FOLDERS := lib/mir-reduce share/mir-reduce share/doc/mir-reduce

# Made by plain `make`, so that `sudo make install` leaves nothing that `make clean` cannot remove.
all: | $(STAGE)
$(STAGE):
	@mkdir -p $@

# What is installed must never look for its companions in the checkout, so one object is built anew.
STAGED_OBJECTS := $(filter-out %/companions.o,$(call objects,$(LIBRARY_SOURCES))) $(STAGE)/companions.o

$(STAGE)/companions.o: COMPANION_FOLDER = $(PREFIX)/lib/mir-reduce
$(STAGE)/companions.o: src/exec/linux/companions.c FORCE | $(STAGE)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

$(STAGE)/mir-reduce: $(call objects,$(CLI_SOURCES)) $(STAGED_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

# Linked into one object, in which every symbol but the public ones can be made local.
$(STAGE)/libmirreduce.a: $(STAGED_OBJECTS)
	$(CC) -r -nostdlib -o $(STAGE)/mirreduce.o $^ -L$(dir $(shell $(CC) -print-file-name=libiberty.a)) -liberty
	$(OBJCOPY) --wildcard --keep-global-symbol='mir_reduce_*' $(STAGE)/mirreduce.o
	$(RM) $@
	$(AR) rcs $@ $(STAGE)/mirreduce.o

$(STAGE)/mirreduce.pc: packaging/mirreduce.pc.in FORCE | $(STAGE)
	{ echo "prefix=$(PREFIX)"; sed 's/@VERSION@/$(VERSION)/; s/@MODULES@/$(MODULES)/' $<; } >$@

$(STAGE)/mir-reduce.1: $(PROGRAM) packaging/make-man-page packaging/manual.h2m | $(STAGE)
	packaging/make-man-page $(PROGRAM) >$@

install: $(foreach entry,$(INSTALLED),$(firstword $(subst :, ,$(entry)))) ## install under PREFIX (/usr/local) and DESTDIR
	@for entry in $(INSTALLED); do \
	  source=$${entry%:*} mode=644; [ ! -x $$source ] || mode=755; \
	  install -D -m $$mode $$source "$(DESTINATION)/$${entry#*:}" || exit; \
	done
	@echo "Installed mir-reduce $(VERSION) in $(DESTINATION)"

uninstall: ## remove what `make install` put there
	@for entry in $(INSTALLED); do $(RM) "$(DESTINATION)/$${entry#*:}" || exit; done
	@for folder in $(OWN_FOLDERS); do \
	  [ ! -d "$(DESTINATION)/$$folder" ] || find "$(DESTINATION)/$$folder" -type d -empty -delete; \
	done

dist: | $(STAGE) ## pack the last commit as build/mir-reduce-VERSION.tar.gz
	git archive --prefix=mir-reduce-$(VERSION)/ -o $(BUILD)/mir-reduce-$(VERSION).tar.gz HEAD

deb: ## make the Debian package build/mir-reduce_VERSION_ARCH.deb
	@scripts/need build install deb
	$(RM) -r $(BUILD)/deb
	@$(MAKE) $(PARALLEL) install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/mir-reduce
	packaging/make-deb $(BUILD)/deb $(VERSION) $(BUILD)

FORCE:
.PHONY: install uninstall dist deb FORCE
