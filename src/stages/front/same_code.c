// For a compile that succeeds, finds the commands that make the compiler's own code.
#include "llc/find.h"
#include "llc/output.h"
#include "oracle/pattern.h"
#include "stages/front/candidates.h"
#include "stages/front/halves.h"

// What `command` writes for `input`; NULL if it fails.
static GBytes *output_of(Compilation *compilation, const Command *command, GBytes *input) {
  Request request = {.command = command,
                     .text = input,
                     .suffix = input_suffix(input_kind(input)),
                     .purpose = PURPOSE_CHECK,
                     .start = START_COLD};
  return compilation->error
             ? NULL
             : runner_output(compilation->runner, request, NULL, &compilation->error);
}

// Two things are no part of the code: Windows' debug info, which records the command, and the note
// on ARM of whether the whole compile may assume finite numbers.
static GBytes *comparable(const Compilation *compilation, GBytes *code) {
  static Rule no_code = {
      .source = "(?m)^\\t\\.section\\t\\.debug\\$.*\\n(?:(?!\\t\\.(?:section|text)\\b).*\\n)*+"
                "|^\\t\\.eabi_attribute\\t23,.*\\n",
      .raw = true};
  bool is_text = g_str_equal(compilation->compiler->filetype, "asm");
  return is_text ? text_without(code, &no_code) : g_bytes_ref(code);
}

static bool makes_own_code(Compilation *compilation, const GPtrArray *codes,
                           const Command *back_end, GBytes *ir) {
  g_autoptr(Command) command = command_copy(back_end);
  if (command->kind == COMMAND_LLC) {
    command_set(command, "filetype", compilation->compiler->filetype);
    command_set(command, "asm-verbose", "false");
  } else {
    command_add(command, "fno-verbose-asm", NULL);
  }
  g_autoptr(GBytes) output = output_of(compilation, command, ir);
  g_autoptr(GBytes) code = output ? comparable(compilation, output) : NULL;
  for (size_t i = 0; code && i < codes->len; i++) {
    g_autoptr(GBytes) own = comparable(compilation, codes->pdata[i]);
    if (g_bytes_equal(code, own))
      return true;
  }
  return false;
}

static bool shows_patterns(Compilation *compilation, const Half *candidate) {
  g_autoptr(GBytes) output = output_of(compilation, candidate->command, candidate->ir);
  g_autoptr(GString) text = g_string_new(output ? g_bytes_get_data(output, NULL) : "");
  for (const char *const *source = compilation->config->match; *source; source++) {
    g_autoptr(Pattern) pattern = pattern_new(*source, NULL, NULL);
    if (!pattern || pattern_search(pattern, text) != PATTERN_FOUND)
      return false;
  }
  return true;
}

// The first of the tool's candidates whose output has the patterns. Its `ir` is NULL if none has.
static Half first_matching(Compilation *compilation, const Unit *unit, HalfKind half) {
  g_autoptr(GArray) candidates = list_candidates(compilation, unit, half, BY_TOOL, true);
  for (size_t i = 0; i < candidates->len; i++)
    if (shows_patterns(compilation, &g_array_index(candidates, Half, i)))
      return half_copy(&g_array_index(candidates, Half, i));
  return (Half){0};
}

// Of several, the first that shows the patterns. If none does, the last will do: the reduction then
// says what it lacks.
static Unit *choose_unit(Compilation *compilation, HalfKind half) {
  g_autoptr(GPtrArray) units = compilation->compiler->units(compilation, half);
  if (units->len == 0 || (units->len > 1 && !compilation->config->match)) {
    refuse(compilation, ERROR_USAGE, "%s compiles %u modules of IR, and this needs exactly one%s",
           compilation->name, units->len, units->len ? "; full LTO (-flto) makes one" : "");
    return NULL;
  }
  guint i = 0;
  Half matching = {0};
  while (i + 1 < units->len && !(matching = first_matching(compilation, units->pdata[i], half)).ir)
    i++;
  half_clear(&matching);
  return g_ptr_array_steal_index(units, i);
}

// Sets `found` to the first candidate that makes the compiler's code. If none does, sets it to the
// first of all unless it is set already. The optimiser's output is judged through `llc`.
static bool take_best(Compilation *compilation, const GPtrArray *codes, const GArray *candidates,
                      const Command *llc, Half *found) {
  for (size_t i = 0; i < candidates->len; i++) {
    const Half *candidate = &g_array_index(candidates, Half, i);
    g_autoptr(GBytes) ir = llc ? output_of(compilation, candidate->command, candidate->ir)
                               : g_bytes_ref(candidate->ir);
    bool is_same = ir && (codes->len == 0 ||
                          makes_own_code(compilation, codes, llc ? llc : candidate->command, ir));
    if (is_same || (ir && !found->ir)) {
      half_clear(found);
      *found = half_copy(candidate);
    }
    if (is_same)
      return true;
  }
  return false;
}

static void warn_of_other_code(const Compilation *compilation, const Half *half) {
  if (half->ir && !compilation->error)
    note(compilation->notes, NOTE_WARNING, "the code from %s is not exactly that of %s",
         command_program(half->command), compilation->name);
}

static void find_back_end(Compilation *compilation, const GPtrArray *codes, Half *found) {
  const FrontConfig *config = compilation->config;
  g_autoptr(Unit) unit = choose_unit(compilation, HALF_BACK_END);
  if (!unit)
    return;
  bool prints = config->want == WANT_CODE;
  g_autoptr(GArray) by_llc = list_candidates(compilation, unit, HALF_BACK_END, BY_TOOL, prints);
  if (take_best(compilation, codes, by_llc, NULL, found))
    return;
  // An llc or flags that the user chose may differ from the compiler on purpose.
  if (config->want == WANT_CODE && !llc_chosen(config->llc) && !config->llc_arguments) {
    g_autoptr(GArray) by_clang =
        list_candidates(compilation, unit, HALF_BACK_END, BY_COMPILER, true);
    if (take_best(compilation, codes, by_clang, NULL, found)) {
      note(compilation->notes, NOTE_INFO,
           "no llc makes the code that %s does, so clang itself is given the IR",
           compilation->name);
      return;
    }
  }
  if (!found->ir)
    refuse_for_lack_of_tool(compilation, HALF_BACK_END);
  warn_of_other_code(compilation, found);
}

static void find_optimiser(Compilation *compilation, const GPtrArray *codes, Translation *found) {
  g_autoptr(Unit) unit = choose_unit(compilation, HALF_OPTIMISER);
  if (!unit)
    return;
  g_autoptr(GArray) candidates = list_candidates(compilation, unit, HALF_OPTIMISER, BY_TOOL, false);
  if (!take_best(compilation, codes, candidates, found->back_end.command, &found->optimiser))
    warn_of_other_code(compilation, &found->optimiser);
}

// With `clang -S -emit-llvm`, the patterns are for the optimised IR.
static void find_ir_printer(Compilation *compilation, Half *found) {
  g_autoptr(Unit) unit = choose_unit(compilation, HALF_OPTIMISER);
  if (!unit)
    return;
  g_autoptr(GArray) by_clang =
      list_candidates(compilation, unit, HALF_OPTIMISER, BY_COMPILER, true);
  if (by_clang->len == 0)
    return;
  // The last has the order of the use lists. If its output lacks the patterns, so does the
  // compile's.
  const Half *exact = &g_array_index(by_clang, Half, by_clang->len - 1);
  if (shows_patterns(compilation, exact))
    *found = first_matching(compilation, unit, HALF_OPTIMISER);
  if (!found->ir)
    *found = half_copy(exact);
}

void find_same_code(Compilation *compilation, Translation *translation) {
  const FrontConfig *config = compilation->config;
  if (config->want == WANT_CODE && config->match && compilation->prints_ir) {
    find_ir_printer(compilation, &translation->optimiser);
    return;
  }
  g_autoptr(GPtrArray) codes = compilation->compiler->codes(compilation);
  find_back_end(compilation, codes, &translation->back_end);
  if (config->want == WANT_BOTH_HALVES && !compilation->error)
    find_optimiser(compilation, codes, translation);
}
