// Whatever edits are made to a Call, a right compiler makes a program of it that exits with 0. With
// arguments, it takes a number of walks and files of IR.
#include "ir/call/call.h"
#include "ir/call/language.h"
#include "ir/call/plain.h"
#include "ir/call/standalone.h"
#include "ir/model/parse.h"
#include "support/ir.h"
#include "support/runs.h"

enum { EDITS = 40 };

static int walks = 8;
static char **files;

static const Call *edit_at_random(const Call *call, GRand *random) {
  int count = 0;
  while (CALL_LANGUAGE.pass_at((size_t)count))
    count++;
  const Pass *pass = CALL_LANGUAGE.pass_at((size_t)g_rand_int_range(random, 0, count));
  size_t alternative = (pass->traits & PASS_ALTERNATIVES) && g_rand_boolean(random);
  g_autoptr(GArray) counts = CALL_LANGUAGE.count_items(pass, alternative, call);
  if (item_total(counts) == 0)
    return NULL;
  size_t first = g_rand_int(random) % item_total(counts);
  size_t length = pass->traits & PASS_SINGLE_ITEMS ? 1 : 1 + g_rand_int(random) % 4;
  return CALL_LANGUAGE.apply(pass, alternative, call, counts,
                             (Span){first, MIN(first + length, item_total(counts))});
}

// The optimiser is quick to make use of anything undefined. Gives false if the program is invalid,
// as a candidate may be.
static bool check_natively(const Call *call) {
  g_autoptr(GBytes) text = CALL_LANGUAGE.print(call);
  g_autofree char *complaints = NULL;
  g_autofree char *status = run_on_ir_text("sh -c 'clang-22 -w -O2 -x ir \"$0\" -o \"$0.out\" -lm "
                                           "&& { \"$0.out\"; echo $?; rm \"$0.out\"; }'",
                                           text, &complaints);
  if (*status && !g_str_equal(status, "0\n"))
    fail_msg("this exits with %s%s", status, as_string(text));
  return *status;
}

static void walk_from(GBytes *ir) {
  g_autoptr(IrModule) program = ir_parse_file("program", ir, NULL);
  ir_make_math_exact(program);
  ir_make_standalone(program);
  ir_drop_promises(program);
  g_autoptr(IrRun) run = ir_run(program, (IrRunOptions){0});
  assert_int_equal(run->ending, IR_EXITED);
  int checked = 0;
  for (int seed = 0; seed < walks; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    const IrCall *chosen = &g_array_index(run->calls, IrCall, g_rand_int(random) % run->calls->len);
    const Call *call = call_close(program, chosen->serial, (IrRunOptions){0});
    for (int i = 0; call && i < EDITS; i++) {
      const Call *next = edit_at_random(call, random);
      call_unref(next ? call : NULL);
      call = next ? next : call;
    }
    checked += call && check_natively(call);
    call_unref(call);
  }
  print_message("%d of %d walks were run\n", checked, walks);
  assert_true(2 * checked >= walks);
}

static void edited_calls_stay_right(G_GNUC_UNUSED void **state) {
  for (char **file = files; file && *file; file++) {
    g_autoptr(GBytes) ir = read_whole(*file);
    walk_from(ir);
  }
  for (int level = 0; !files && level <= 2; level += 2) {
    g_autofree char *command = g_strdup_printf(
        "clang-22 -O%d -DSEED=1 -S -emit-llvm -o - '" SOURCE_ROOT "/tests/data/programs/mixed.c'",
        level);
    g_autofree char *text = NULL;
    assert_true(g_spawn_command_line_sync(command, &text, NULL, NULL, NULL));
    g_autoptr(GBytes) ir = text_bytes(text);
    walk_from(ir);
  }
}

int main(int argc, char **argv) {
  if (argc > 2) {
    walks = (int)g_ascii_strtoll(argv[1], NULL, 10);
    files = argv + 2;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(edited_calls_stay_right)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
