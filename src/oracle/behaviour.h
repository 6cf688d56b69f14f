// Wrong code: object files are built, and the program that they make behaves or it does not. The
// user's script says which, or else the program is run and must do what it does when it is right.
//
// The first error is kept in `error`. From then on nothing runs, and no answer is known.
#pragma once

#include "llc/execute.h"
#include "text/language.h"

typedef enum { BEHAVES, MISBEHAVES, CANNOT_TELL } Behaviour;

// What a run of a program shows. As in a shell, the status of a signal is 128 and its number.
typedef struct {
  int status;
  GBytes *output;
} Transcript;

// Starts with the members up to `right`, and zero for the rest.
typedef struct {
  Runner *runner;
  char *script;        // owned; gets the object files, and exits with 0 if the program behaves
  Execution execution; // without a script
  Transcript right;    // owned; if it has no output, the first program to be run sets it

  Command *back_end;      // owned; the llc that compiles what an opt makes
  size_t checks;          // how often a program was really run
  double check_seconds;   // of the first
  double compile_seconds; // of the slowest object that was needed
  GHashTable *answers;    // by a checksum of the objects
  Response *last;         // of the last check
  GError *error;
} Checker;

void checker_clear(Checker *checker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checker, checker_clear)

// `command` is an llc or an opt. NULL if it fails, or takes far longer than it did for a needed
// object.
GBytes *checker_compile(Checker *checker, const Command *command, GBytes *text,
                        const Language *language);
// As the user would run it. It is the checker's error if that fails.
GBytes *checker_compile_needed(Checker *checker, const Command *command, GBytes *text,
                               const Language *language);

#define OBJECTS(...) ((GBytes *const[]){__VA_ARGS__, NULL})

// The program is made of `objects`, up to the first NULL. If there are none, the answer is
// CANNOT_TELL. The same objects are checked only once.
Behaviour checker_check(Checker *checker, GBytes *const *objects);
// Compiles the text, and checks its object together with `rest`, which may be NULL.
Behaviour checker_try(Checker *checker, const Command *command, GBytes *text,
                      const Language *language, GBytes *rest);
// Checks the objects again, and fails if the answer is not the one from before.
bool checker_recheck(Checker *checker, GBytes *const *objects);

// Makes sure that the one behaves and the other does not, every time. `good` may be NULL.
bool checker_calibrate(Checker *checker, GBytes *good, GBytes *bad);
// Who gives the answers, for a message: the script, or "the program".
const char *checker_name(const Checker *checker);
