// A program that makes one call and checks what comes of it. It has no undefined behaviour, prints
// nothing, and exits with 0 exactly when it is compiled rightly. Of the C library it uses at most
// what the interpreter has, for memory and strings.
#pragma once

#include "ir/call/harness.h"

typedef struct {
  grefcount references;
  IrModule *open;   // before its main is sealed; see ir/call/harness.h
  IrModule *sealed; // the program
  IrRun *run;       // of `open`, with its values kept
} Call;

// Makes a Call of `module`, which it edits: it gets a main, and loses all that this does not need.
// NULL if it then does anything undefined, or cannot be run within `limits`.
Call *call_new(IrModule *module, const Harness *harness, IrRunOptions limits);
// The call with this serial in the run of `program`, with the memory that it found. NULL if it
// cannot stand alone. `program` is a Call's open module, or has been through ir_make_standalone().
Call *call_close(const IrModule *program, uint64_t serial, IrRunOptions limits);

const Call *call_ref(const Call *call);
void call_unref(const Call *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Call, call_unref)

// Gives the module this variable, in place of any of the same name.
void call_set_global(IrModule *module, const Phrase *text);
