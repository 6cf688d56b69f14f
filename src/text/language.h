// All that the driver knows of a language: how to read it, print it, weigh it and edit it.
//
// A *model* is a parsed file. It is immutable and counted, and only its language knows its type.
#pragma once

#include "text/pass.h"
#include "text/size.h"

enum { WEIGHT_KEYS = 8 };

// A model's place in the order that every accepted candidate goes down. The first key that differs
// decides.
typedef struct {
  Size size;
  size_t keys[WEIGHT_KEYS];
} Weight;

typedef struct {
  const char *name;    // for people: "MIR"
  const char *phase;   // "reducing the MIR"
  const char *suffix;  // llc goes by a file's name
  const char *x_value; // or else by its flag -x
  const char *comment; // starts one that runs to the end of the line
  const char *fence;   // names the language of a block of code in Markdown
  // Whether llc's refusal to read a file can be the failure to keep, and not just a bad input.
  bool reading_may_be_the_bug;
  // With these flags, llc reads and verifies a file and does nothing else.
  const char *const *verifier_flags;

  // `name` is the file's name in messages. Bad input, and a file that holds nothing, is an
  // ERROR_INPUT.
  const void *(*parse)(const char *name, GBytes *text, GError **error);
  // Parses the text of `model`, and keeps what the model has learnt from the input but does not
  // print. May be NULL, where `parse` will do.
  const void *(*reread)(const void *model, GBytes *text);
  const void *(*ref)(const void *model);
  void (*unref)(const void *model);
  GBytes *(*print)(const void *model);
  // `bytes` is the length of the model's text.
  Weight (*weigh)(const void *model, size_t bytes);
  // A sentence for each part that no edit may touch. May be NULL.
  GStrv (*describe_pins)(const void *model);

  // A file of IR whose machine code would show something that the model lacks, such as how the
  // target writes a jump. NULL if it lacks nothing; the member may be NULL too. llc is to compile
  // the file with the target's flags and `question_flags`, and to print the answer.
  GBytes *(*question)(const void *model);
  const char *const *question_flags;
  // The same model, which knows what the answer shows. NULL if that cannot be read.
  const void *(*learn)(const void *model, GBytes *answer);

  // In the order of the schedule; NULL after the last. Every language has the passes "functions",
  // "debug-info" and "names".
  const Pass *(*pass_at)(size_t index);
  // An array of size_t with running totals of the items; the language decides how it groups them.
  GArray *(*count_items)(const Pass *pass, size_t alternative, const void *model);
  // The model without the chosen items. NULL if the edit is refused, or would leave nothing.
  const void *(*apply)(const Pass *pass, size_t alternative, const void *model,
                       const GArray *counts, Span chosen);
  // The next two are NULL if a model cannot be cut into its functions.
  // The names of the functions that it defines, in order.
  GStrv (*function_names)(const void *model);
  // The model with no other function than these. NULL if it does not define them.
  const void *(*isolate)(const void *model, const char *const *functions);

  // The *control* of a model that was reduced from `input`: the same code, without anything that
  // the reduction itself may have made fail. It has the target and the attributes that `function`
  // (NULL: unknown) has in the input, and a value where the reduction left none. A model whose
  // control passes the test fails for a reason of our own making. NULL if there is nothing to put
  // back.
  const void *(*control)(const void *model, const void *input, const char *function);
} Language;

// NULL if the text cannot be read.
static inline const void *language_reread(const Language *language, const void *model,
                                          GBytes *text) {
  return language->reread ? language->reread(model, text) : language->parse("", text, NULL);
}

static inline size_t item_total(const GArray *counts) {
  return counts->len > 0 ? g_array_index(counts, size_t, counts->len - 1) : 0;
}

// NULL if the language has no pass of that name.
const Pass *language_pass(const Language *language, const char *name);

// The model without every item of the pass. NULL if it has none, or the edit is refused.
const void *language_apply_all(const Language *language, const Pass *pass, const void *model);

// The same for a text and a pass's name, but `text` itself in place of NULL. The caller frees it.
GBytes *language_apply_to_text(const Language *language, const char *pass, GBytes *text);
