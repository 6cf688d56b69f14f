// What the flags of llc and opt do, as far as that matters to whoever runs them.
#pragma once

typedef enum {
  FLAG_VALUE = 1 << 0,   // takes a value, which may be the next word even if that has a dash
  FLAG_SWITCH = 1 << 1,  // never takes the next word
  FLAG_SELECTS = 1 << 2, // chooses which passes run
  FLAG_WRITES = 1 << 3,  // names the output
  FLAG_LOADS = 1 << 4,   // loads or runs other code
  FLAG_TARGET = 1 << 5,  // says what the target machine can do
  FLAG_PRINTS = 1 << 6,  // has llc print more than its result
  FLAG_LATE = 1 << 7,    // has no other role, and no bearing on how llc reads a file
} FlagRole;

typedef unsigned FlagRoles;

// `name` has no dashes before it. 0 for a flag that we know nothing of.
FlagRoles flag_roles(const char *name);
