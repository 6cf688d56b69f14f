// Compiles random try/catch programs, applies random edits of every kind, and checks what comes
// out. PROGRAMS=N in the environment asks for more programs than the suite has time for.
#include "mir/analysis/cfg.h"
#include "mir/analysis/check.h"
#include "mir/analysis/scopes.h"
#include "mir/model/parse.h"
#include "mir/model/print.h"
#include "mir/model/side_tables.h"
#include "mir/passes/apply.h"
#include "support/try_programs.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { PROGRAMS = 1, ROUNDS = 2, LEAST_PERCENT_VALID = 90 };

#define WASM_CLANG "--target=wasm32 -fwasm-exceptions"
#define WASM "-wasm-enable-eh -exception-model=wasm -mattr=+exception-handling"
#define TRY_TABLE WASM " -wasm-use-legacy-eh=false"
#define WINDOWS_CLANG "--target=x86_64-pc-windows-msvc -fexceptions -fcxx-exceptions"
#define LINUX_CLANG "--target=x86_64-linux-gnu"

typedef struct {
  const char *name;
  const char *clang_flags;
  const char *llc_flags;
  const char *stop;
} Stage;

static const Stage STAGES[] = {
    {"wasm, selected", WASM_CLANG, WASM, "-stop-after=finalize-isel"},
    {"wasm try, late", WASM_CLANG, WASM, "-stop-before=wasm-cfg-stackify"},
    {"wasm try, stackified", WASM_CLANG, WASM, "-stop-after=wasm-cfg-stackify"},
    {"wasm try_table, late", WASM_CLANG, TRY_TABLE, "-stop-before=wasm-cfg-stackify"},
    {"wasm try_table, stackified", WASM_CLANG, TRY_TABLE, "-stop-after=wasm-cfg-stackify"},
    {"Windows, selected", WINDOWS_CLANG, "", "-stop-after=finalize-isel"},
    {"Windows, allocated", WINDOWS_CLANG, "", "-stop-before=block-placement"},
    {"Linux, selected", LINUX_CLANG, "", "-stop-after=finalize-isel"},
    {"Linux, allocated", LINUX_CLANG, "", "-stop-before=block-placement"},
};

// The passes whose edits count towards the share that llc must accept.
static const char *const STRUCTURAL[] = {"regions", "handlers", "unwrap", "bypass", "merge",
                                         "edges",   "redirect", "entry",  NULL};

typedef struct {
  unsigned made;
  unsigned valid;
  unsigned refused;
} Tally;

static Tally total;

G_GNUC_PRINTF(1, 2) static bool succeeds(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *complaints = NULL;
  int status = -1;
  assert_true(g_spawn_command_line_sync(line, NULL, &complaints, &status, NULL));
  return status == 0;
}

static Module *parse(GBytes *text) {
  g_autoptr(GError) error = NULL;
  Module *module = module_parse("edited.mir", text, &error);
  assert_string_equal(error ? error->message : "", "");
  return module;
}

static bool verifies(const Stage *stage, const Module *module) {
  g_autoptr(GBytes) text = module_print(module);
  assert_true(g_file_set_contents("edited.mir", g_bytes_get_data(text, NULL),
                                  (gssize)g_bytes_get_size(text), NULL));
  return succeeds("timeout 60 llc-22 %s -run-pass=none -o /dev/null edited.mir", stage->llc_flags);
}

static Module *compile(const Stage *stage, GRand *random) {
  g_autofree char *program = try_program_new(random);
  assert_true(g_file_set_contents("program.cpp", program, -1, NULL));
  assert_true(succeeds("clang-22 %s -O1 -S -emit-llvm program.cpp", stage->clang_flags));
  assert_true(succeeds("llc-22 %s %s program.ll -o program.mir", stage->llc_flags, stage->stop));
  g_autofree char *printed = NULL;
  assert_true(g_file_get_contents("program.mir", &printed, NULL, NULL));
  // llc cannot read how it writes the signature of a BLOCK with two results.
  GString *text = g_string_new(printed);
  g_string_replace(text, "target-flags(<unknown>) ", "", 0);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  return parse(bytes);
}

static const Phrase *unwinds_to(const Function *function, const Phrase *pad) {
  return node_value(function_table(function, TABLE_UNWIND_PAIRS), pad->text);
}

// The label may be one from another reading of the file.
static const Block *namesake(const Function *function, const Phrase *label) {
  return label ? function_block(function, intern(function->arena, label->text)) : NULL;
}

static bool is_pad_of(const Function *function, const Phrase *label) {
  return namesake(function, label) && block_is_pad(namesake(function, label));
}

// Each pad unwinds to the first that is left on its old way out, or has lost its pair.
static void check_unwinding(const Function *edited, const Function *source, bool pairs_may_go) {
  for (size_t i = 0; i < function_length(edited); i++) {
    const Phrase *pad = function_at(edited, i)->label;
    const Phrase *wanted = is_pad_of(edited, pad) ? unwinds_to(source, pad) : NULL;
    while (wanted && !is_pad_of(edited, wanted))
      wanted = unwinds_to(source, wanted);
    if (unwinds_to(edited, pad) || !pairs_may_go)
      assert_ptr_equal(namesake(edited, unwinds_to(edited, pad)), namesake(edited, wanted));
  }
}

static void check_reachability(const Function *edited, const Function *source) {
  g_autoptr(Cfg) cfg = cfg_new(edited);
  g_autoptr(Cfg) before = cfg_new(source);
  for (size_t i = 0; i < cfg->count; i++)
    if (!cfg_reaches(cfg, i))
      assert_false(cfg_reaches(before, namesake(source, function_at(edited, i)->label)->position));
}

static uint32_t line_of_scope(const Scopes *scopes, size_t scope) {
  return scope == NO_SCOPE ? 0
                           : marker_at(scopes, scope_at(scopes, scope)->open)->instruction->line;
}

static bool named_scope(const Scopes *scopes, uint32_t line, uint32_t scope_line) {
  for (size_t i = 0; i < scopes->markers->len; i++) {
    const Marker *marker = marker_at(scopes, i);
    for (size_t j = marker->targets.start; j < marker->targets.end; j++)
      if (marker->instruction->line == line &&
          line_of_scope(scopes, target_at(scopes, j)) == scope_line)
        return true;
  }
  return false;
}

// Markers match, and each depth names the scope that it named before.
static void check_scopes(const Function *edited, const Function *source) {
  if (!has_scopes(source))
    return;
  g_autoptr(Scopes) before = scopes_new(source);
  g_autoptr(Scopes) scopes = scopes_new(edited);
  assert_non_null(before);
  assert_non_null(scopes);
  for (size_t i = 0; i < scopes->markers->len; i++) {
    const Marker *marker = marker_at(scopes, i);
    for (size_t j = marker->targets.start; marker->role != MARKER_CLOSE && j < marker->targets.end;
         j++) {
      size_t target = target_at(scopes, j);
      assert_true(named_scope(before, marker->instruction->line, line_of_scope(scopes, target)));
      if (marker->role == MARKER_BRANCH)
        assert_true(block_has_successor(
            marker->block,
            marker_at(scopes, scope_destination(scope_at(scopes, target)))->block->label));
    }
  }
}

// Tables are checked as llc would read them, with positions in place of labels.
static void check_edit(const MirPass *pass, const Module *edited, const Module *source) {
  g_autoptr(GBytes) text = module_print(edited);
  g_autoptr(Module) reread = parse(text);
  g_autoptr(GString) problems = g_string_new(NULL);
  check_module(reread, pass->pass.name, problems);
  bool drops_fields = strcmp(pass->pass.name, "fields") == 0;
  if (!drops_fields)
    assert_string_equal(problems->str, "");
  check_unwinding(module_at(reread, 0), module_at(source, 0), drops_fields);
  check_reachability(module_at(reread, 0), module_at(source, 0));
  check_scopes(module_at(edited, 0), module_at(source, 0));
}

// Mostly single targets, as in a reduction, and sometimes a run of them.
static Span pick_items(GRand *random, size_t count) {
  size_t first = (size_t)g_rand_int_range(random, 0, (int)count);
  size_t length = g_rand_boolean(random) ? 1 : (size_t)g_rand_int_range(random, 2, 6);
  return (Span){first, MIN(first + length, count)};
}

// Returns the edited module if it is worth going on from, else NULL.
static Module *edit_once(const Stage *stage, const MirPass *pass, const Module *source,
                         GRand *random, Tally *tally) {
  g_autoptr(GArray) counts = pass_count_items(pass, 0, source);
  // A second function, such as the one that calls terminate, has no exceptions of its own.
  size_t count = g_array_index(counts, size_t, 0);
  if (count == 0)
    return NULL;
  g_autoptr(Module) edited = pass_apply(pass, 0, source, counts, pick_items(random, count));
  bool structural = g_strv_contains(STRUCTURAL, pass->pass.name);
  tally->refused += structural && !edited;
  if (edited)
    check_edit(pass, edited, source);
  if (!edited || !structural)
    return NULL;
  tally->made++;
  if (!verifies(stage, edited)) {
    print_message("%s: llc rejects an edit by '%s'\n", stage->name, pass->pass.name);
    return NULL;
  }
  tally->valid++;
  bool large =
      4 * function_length(module_at(edited, 0)) > 3 * function_length(module_at(source, 0));
  return large ? g_steal_pointer(&edited) : NULL;
}

static void test_stage(void **state) {
  const Stage *stage = *state;
  const char *asked = g_getenv("PROGRAMS");
  Tally tally = {0};
  for (guint32 seed = 0; seed < (asked ? g_ascii_strtoull(asked, NULL, 10) : PROGRAMS); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed((seed * 100) + (guint32)(stage - STAGES));
    g_autoptr(Module) module = compile(stage, random);
    assert_true(verifies(stage, module));
    for (int round = 0; round < ROUNDS; round++)
      for (const MirPass *pass = MIR_PASSES; pass->pass.name; pass++) {
        Module *edited = pass->pass.traits & PASS_ON_MODULE
                             ? NULL
                             : edit_once(stage, pass, module, random, &tally);
        if (edited) {
          module_unref(module);
          module = edited;
        }
      }
  }
  print_message("%s: %u of %u edits valid, %u more refused\n", stage->name, tally.valid, tally.made,
                tally.refused);
  assert_true(tally.made > tally.refused);
  total =
      (Tally){total.made + tally.made, total.valid + tally.valid, total.refused + tally.refused};
}

static void test_most_edits_verify(G_GNUC_UNUSED void **state) {
  print_message("in all: %u of %u edits valid, %u more refused\n", total.valid, total.made,
                total.refused);
  assert_true(total.made > 0 && 100 * total.valid >= LEAST_PERCENT_VALID * total.made);
}

int main(void) {
  g_setenv("LLVM_DISABLE_SYMBOLIZATION", "1", true);
  struct CMUnitTest tests[G_N_ELEMENTS(STAGES) + 1];
  for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++)
    tests[i] = (struct CMUnitTest){STAGES[i].name, test_stage, NULL, NULL, (void *)&STAGES[i]};
  tests[G_N_ELEMENTS(STAGES)] = (struct CMUnitTest)cmocka_unit_test(test_most_edits_verify);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
