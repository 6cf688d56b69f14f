// The languages, and what ties each to the oracle.
#pragma once

#include "ir/passes/language.h"
#include "mir/passes/language.h"
#include "oracle/criterion.h"

// Ends in NULL.
extern const Language *const LANGUAGES[];

// Borrows `commands`.
Setup language_setup(const Language *language, const Commands *commands,
                     const Criterion *criterion);

// NULL if the language has no pass of that name.
const Pass *language_pass(const Language *language, const char *name);

// `text` without every item of the named pass, or else `text` itself. The caller frees it.
GBytes *language_apply_all(const Language *language, const char *pass_name, GBytes *text);
