// The `main` of a program that is one call. It is never edited: it is read into a Harness, and
// written anew to fit the function that it calls.
//
//     define i32 @main() {
//       %got = call i64 @f(i64 1, ptr @g)         the *entry* and its arguments
//       %memory = load i8, ptr @g, align 1        what it is to look at afterwards
//       %wrong = icmp ne i64 %got, 2              these lines only once it is *sealed*
//       ...
//       ret i32 %status
//     }
#pragma once

#include "ir/run/run.h"

// The arrays hold phrases.
typedef struct {
  const Phrase *entry;
  GPtrArray *arguments; // constants, without their types
  GPtrArray *loads;     // the texts of instructions
} Harness;

// False unless main has that form. Clear `harness` either way.
bool harness_read(const IrModule *module, Harness *harness);
void harness_clear(Harness *harness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Harness, harness_clear)

// Gives the module a main, in place of any that it has, which makes the call, takes apart what
// comes of it, and returns 0. False if the harness does not fit the entry.
bool harness_write(IrModule *module, const Harness *harness);

// Makes that main compare each value with the one that it had in both these runs of the module. A
// value that they do not agree on is left out.
void harness_seal(IrModule *module, const IrRun *plain, const IrRun *mirrored);
