// Finds the half in which a compile fails, or else says why it is in neither.
#include "base/rule.h"
#include "llc/message.h"
#include "stages/front/candidates.h"
#include "stages/front/halves.h"

enum { SHOWN_LINES = 10 };

typedef struct {
  Compilation *compilation;
  Translation *translation;
  // By HalfKind.
  bool reached[2];    // the compiler gets as far as that half
  Response *first[2]; // the run of its first candidate
} Search;

static void search_clear(Search *search) {
  response_unref(search->first[HALF_OPTIMISER]);
  response_unref(search->first[HALF_BACK_END]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

// A compiler puts its own label before a message of LLVM's, and clang says "in 'f'" where LLVM says
// "in function 'f'". The rest is the same.
static bool says(const char *output, char *const *parts) {
  static Rule label = {.source = "^.*: "};
  static Rule function = {.source = "(?<=in )function (?='$)"};
  for (; *parts; parts++) {
    g_autofree char *words = rule_replace(&label, *parts, "");
    g_autofree char *fewer = rule_replace(&function, words, "");
    if (!strstr(output, words) && !strstr(output, fewer))
      return false;
  }
  return true;
}

static bool is_crash(const Signature *signature) {
  return signature->outcome == OUTCOME_SIGNAL || signature->kind == FAILURE_SILENT;
}

// The signatures cannot be compared whole, since a compiler exits where a tool aborts.
static bool is_same_failure(const Compilation *compilation, const Signature *seen) {
  const Signature *expected = compilation->outcome->signature;
  if (seen->outcome == OUTCOME_SUCCESS || seen->while_reading || seen->bad_flags)
    return false;
  if (seen->kind != FAILURE_SILENT)
    return says(compilation->outcome->run->err->str, seen->stable_parts);
  return is_crash(expected) &&
         (seen->outcome == OUTCOME_HANG) == (expected->outcome == OUTCOME_HANG) &&
         (!expected->pass || !seen->pass || g_str_equal(seen->pass, expected->pass));
}

// A pattern for a warning of the run's that the compiler gave as an error, as it does with -Werror
// or --fatal-warnings. NULL if there is none.
static char *find_fatal_warning(const Compilation *compilation, const Run *run) {
  static Rule warning = {.source = "(?:^|: )warning: (.*)"};
  // The user's own words must be free to change, or a report could not hide them.
  static Rule names = {
      .source = "call to \\K.*(?= marked)|\"dontcall-warn\"\\K.*|\\w+(?= changed binding)"};
  g_auto(GStrv) lines = g_strsplit(run_succeeded(run) ? run->err->str : "", "\n", 0);
  for (char **line = lines; *line; line++) {
    g_autofree char *message = rule_capture(&warning, *line);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_free(message ? message_normalise(message, builder) : NULL);
    g_auto(GStrv) parts = g_strv_builder_end(builder);
    const char *error = compilation->outcome->signature->raw_message;
    if (!parts[0] || !error || !says(error, parts))
      continue;
    g_autoptr(GString) pattern = g_string_new("warning: ");
    for (char **part = parts; *part; part++) {
      g_autofree char *literal = g_regex_escape_string(*part, -1);
      g_string_append_printf(pattern, ".*%s", literal);
    }
    return rule_replace(&names, pattern->str, ".*");
  }
  return NULL;
}

static bool rejects_input(const Response *response) {
  return response && response->signature->while_reading;
}

// A release build of a compiler does not verify what its passes make, and so fails later and in
// some other way. Our commands do verify, and opt then names the pass with -verify-each.
static bool finds_broken_ir(Compilation *compilation, Half *candidate, const Response *response) {
  static Rule broken = {.source = "Broken (?:function|module) found"};
  if (rejects_input(response) || !rule_matches(&broken, response->run->err->str))
    return false;
  if (candidate->command->kind == COMMAND_OPT)
    command_add(candidate->command, "verify-each", NULL);
  note(compilation->notes, NOTE_INFO,
       "the optimiser makes invalid IR, so that is the failure to keep");
  return true;
}

static bool fails_alike(Search *search, Half *candidate, HalfKind half) {
  Compilation *compilation = search->compilation;
  Request request = {.command = candidate->command,
                     .text = candidate->ir,
                     .suffix = ".ll",
                     .purpose = PURPOSE_PROBE,
                     .start = START_COLD};
  g_autoptr(Response) response = compilation_ask(compilation, &request);
  if (!response)
    return false;
  if (!search->first[half])
    search->first[half] = response_ref(response);
  search->translation->warning = find_fatal_warning(compilation, response->run);
  return search->translation->warning ||
         (half == HALF_OPTIMISER && finds_broken_ir(compilation, candidate, response)) ||
         is_same_failure(compilation, response->signature);
}

static bool try_units(Search *search, const GPtrArray *units, HalfKind half, Means means) {
  Translation *translation = search->translation;
  for (size_t i = 0; i < units->len; i++) {
    g_autoptr(GArray) candidates =
        list_candidates(search->compilation, units->pdata[i], half, means, false);
    for (size_t j = 0; j < candidates->len; j++) {
      Half *candidate = &g_array_index(candidates, Half, j);
      if (!fails_alike(search, candidate, half))
        continue;
      *(half == HALF_OPTIMISER ? &translation->optimiser : &translation->back_end) =
          half_copy(candidate);
      return true;
    }
  }
  return false;
}

static bool try_half(Search *search, HalfKind half) {
  Compilation *compilation = search->compilation;
  g_autoptr(GPtrArray) units = compilation->compiler->units(compilation, half);
  search->reached[half] = units->len > 0;
  if (try_units(search, units, half, BY_TOOL))
    return true;
  bool has_tool = search->first[half] != NULL;
  if (!try_units(search, units, half, BY_COMPILER))
    return false;
  note(compilation->notes, NOTE_INFO,
       has_tool ? "%s does not fail as %s does, so clang itself is given the IR"
                : "found no %s of the same release as %s, so clang itself is given the IR",
       tool_name(half), compilation->name);
  return true;
}

// A few lines from the first error on, or else how the run crashed.
static char *quote_failure(const Response *response) {
  static Rule first_error = {.source = "(?m)^(.*\\b(?:error\\b|panicked at ).*(?:\\n.*){0,5})"};
  char *quoted = response->signature->outcome == OUTCOME_ERROR
                     ? rule_capture(&first_error, response->run->err->str)
                     : signature_line(response->signature);
  return g_strchomp(quoted ? quoted : run_output_tail(response->run, SHOWN_LINES));
}

static void refuse_before_any_ir(Compilation *compilation) {
  static Rule crash = {.source = "PLEASE submit a bug report|compiler unexpectedly panicked"
                                 "|internal compiler error"};
  static Rule cargo_variable = {.source =
                                    "environment variable `(?:CARGO\\w*|OUT_DIR)` not defined"};
  const Response *outcome = compilation->outcome;
  const char *messages = outcome->run->err->str;
  g_autofree char *quoted = quote_failure(outcome);
  bool crashes = outcome->signature->outcome != OUTCOME_ERROR || rule_matches(&crash, messages);
  if (strstr(messages, "Unknown command line argument") || outcome->signature->bad_flags)
    refuse(compilation, ERROR_USAGE, "%s does not take one of its flags for LLVM:\n%s",
           compilation->name, quoted);
  else if (rule_matches(&cargo_variable, messages))
    refuse(compilation, ERROR_USAGE,
           "the source needs a variable that cargo sets. Give the line of `cargo build -vv`, which "
           "has them all:\n%s",
           quoted);
  else if (compilation->links)
    refuse(compilation, ERROR_NOT_INTERESTING, "the link fails, but not while it compiles IR:\n%s",
           quoted);
  else if (crashes)
    refuse(compilation, ERROR_NOT_INTERESTING,
           "the front end of %s %s before it has made any IR. Reduce the source, with a tool such "
           "as C-Vise (cvise):\n%s",
           compilation->name, outcome->signature->outcome == OUTCOME_HANG ? "hangs" : "crashes",
           quoted);
  else
    refuse(compilation, ERROR_NOT_INTERESTING,
           "the failure is not in the back end or the optimiser: %s rejects the source before its "
           "back end gets any IR:\n%s",
           compilation->name, quoted);
}

static void explain(const Search *search) {
  static Rule link_error = {.source = "error: .*\\b(?:symbol|relocation|section|script)\\b"};
  Compilation *compilation = search->compilation;
  HalfKind half = search->reached[HALF_BACK_END] ? HALF_BACK_END : HALF_OPTIMISER;
  const Response *reader = search->first[HALF_OPTIMISER];
  const char *message = compilation->outcome->signature->raw_message;
  bool is_plain_link_error = compilation->links && message && rule_matches(&link_error, message);
  if (!search->reached[half] || is_plain_link_error) {
    refuse_before_any_ir(compilation);
  } else if (!search->first[half]) {
    refuse_for_lack_of_tool(compilation, half);
  } else if (rejects_input(reader)) {
    g_autofree char *complaint = run_output_tail(reader->run, SHOWN_LINES);
    g_autofree char *named = with_input_name(complaint, "input");
    refuse(compilation, ERROR_NOT_INTERESTING,
           "the IR that %s starts from is invalid before any pass has run, so the fault lies with "
           "the front end that made it. Reduce the source, with a tool such as C-Vise (cvise). "
           "The verifier says:\n%s",
           compilation->name, named);
  } else {
    g_autofree char *expected = signature_line(compilation->outcome->signature);
    g_autofree char *seen = signature_line(search->first[half]->signature);
    refuse(compilation, ERROR_NOT_INTERESTING,
           "on the IR of %s, neither opt nor llc fails as it does. They may be of another build "
           "(see --llc), or llc may lack a flag (see --llc-arg)\n  %s: %s\n  %s: %s",
           compilation->name, compilation->name, expected, tool_name(half), seen);
  }
}

void find_failing_half(Compilation *compilation, Translation *translation) {
  g_auto(Search) search = {.compilation = compilation, .translation = translation};
  if (!compilation->prints_ir && try_half(&search, HALF_BACK_END))
    return;
  if (!try_half(&search, HALF_OPTIMISER) && !compilation->error)
    explain(&search);
}
