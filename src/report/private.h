// What is published names no folder of the user's. Each result is the caller's to free.
#pragma once

#include "llc/command.h"

// `text` with `instead` in place of the folders of each path: with "", "/home/me/a.c" becomes
// "a.c". The system's paths stay, and so does the part of a path that is within LLVM's source.
char *without_folders(const char *text, const char *instead);

// The shell line that runs `command` on `input` on someone else's machine. Its llc is found on the
// PATH, the other files that it reads are in the folder `here`, and the name of each file that it
// writes starts with `out`.
char *public_line(const Command *command, const char *input, const char *here, const char *out);

// Of a command from a build, only the compiler and the flags that choose the target and the
// optimisation. Any other word may be a file, a macro or a library of the user's.
char *public_flags(const char *const *words);
