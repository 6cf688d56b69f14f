// One translation under way, and what each compiler must provide for it.
//
// The first error, be it a refusal or a request to stop, is kept in `error`. From then on nothing
// runs, and every function gives NULL, false or an empty array.
#pragma once

#include "base/error.h"
#include "base/rule.h"
#include "exec/scratch.h"
#include "stages/front/front.h"

typedef enum { HALF_OPTIMISER, HALF_BACK_END } HalfKind;

static inline const char *tool_name(HalfKind half) {
  return half == HALF_OPTIMISER ? "opt" : "llc";
}

// What one half of the compiler was given.
typedef struct {
  GBytes *content; // IR; rustc gives bitcode
  GStrv pipelines; // for the optimiser: each value of -passes that it may have run, likeliest first
} Unit;

void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

typedef struct Compilation Compilation;

typedef struct {
  // An array of Unit. It is empty if the compiler does not get as far as that half.
  GPtrArray *(*units)(Compilation *compilation, HalfKind half);
  // An array of GBytes: what the back end made of each unit, in a compile that succeeds.
  GPtrArray *(*codes)(Compilation *compilation);
  const char *filetype; // of those, as llc names it
} Compiler;

struct Compilation {
  Runner *runner;
  const Notes *notes;
  const FrontConfig *config;
  GError *error;
  Scratch *folder; // for all that the compiler writes
  GStrv launcher;  // the words that set its folder and its environment
  GStrv words;     // from the compiler on, with the input in its place
  char *name;      // of the compiler, for messages

  // What each start_ function finds.
  const Compiler *compiler;
  GStrv job;           // the process that runs LLVM: clang -cc1, ld.lld or rustc
  Response *outcome;   // its run
  GPtrArray *flags[2]; // by HalfKind: for opt and for llc
  char *tools[2];      // by HalfKind: the compiler's own opt and llc, or NULL
  GStrv cc1;           // a clang -cc1 that does the job's work on IR; NULL if there is none
  bool prints_ir;      // the job ends before any back end
  bool links;          // the job is a linker
  GStrv link_words;    // see Translation
};

// Each runs the command as far as the job that fails or, if none does, that makes the code.
void start_clang(Compilation *compilation);
void start_rustc(Compilation *compilation);
void start_link(Compilation *compilation, const char *const *linker);
void find_rustc_tools(Compilation *compilation);
// The -cc1 command in the config's crash script, as it is to be run here.
GStrv read_crash_script(Compilation *compilation);
// The commands that `clang -###` or a crash script prints: an array of GStrv.
GPtrArray *read_jobs(const char *text);
bool is_cc1(const char *const *job);

// Sets the error, unless there is one.
#define refuse(compilation, ...)                                                                   \
  fail((compilation)->error ? NULL : &(compilation)->error, __VA_ARGS__)

// These wait, and the caller frees the response. The first runs the launcher, `words` and then
// `more`, which may be NULL.
Response *compilation_run(Compilation *compilation, const char *const *words,
                          const char *const *more);
// With `flag` at the end, or without it if the compiler's LLVM is too old to know it.
Response *compilation_run_trying(Compilation *compilation, const char *const *words,
                                 const char *flag);
Response *compilation_ask(Compilation *compilation, const Request *request);
bool compilation_failed(const Compilation *compilation);
// The absolute path of a file that the command calls `name`. The caller frees it.
char *compilation_path(const Compilation *compilation, const char *name);

typedef enum { FOR_OPT = 1 << HALF_OPTIMISER, FOR_LLC = 1 << HALF_BACK_END, FOR_BOTH = 3 } FlagUse;
void compilation_add_flag(Compilation *compilation, FlagUse use, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// Sets the tools to those of the same installation as `program`.
void compilation_find_tools(Compilation *compilation, const char *program);

// The contents of the files in the folder whose names match `pattern`, by name: GBytes.
GPtrArray *compilation_products(const Compilation *compilation, const char *pattern);
GPtrArray *units_new(void);
// Adds a unit for each of those files. `pipelines` may be NULL.
void units_add(GPtrArray *units, const Compilation *compilation, const char *pattern,
               const char *const *pipelines);

// `text` less every match of a raw rule.
GBytes *text_without(GBytes *text, Rule *rule);
// `words` less each that fully matches the expression `alone`, and each that fully matches
// `with_value` together with the word after it. Either may be NULL.
GStrv words_without(const char *const *words, const char *alone, const char *with_value);
