#pragma once

#include "text/language.h"

// Its files are IR, and its models are Calls; see ir/call/call.h. After each edit the interpreter
// works out afresh what main is to expect, and an edit that makes anything undefined is refused.
extern const Language CALL_LANGUAGE;

// The passes that take away the most, and so are best run first by themselves. Ends in NULL.
extern const char *const CALL_FIRST_PASSES[];
