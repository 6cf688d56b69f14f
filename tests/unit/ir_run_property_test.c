// The interpreter prints what a native run prints, for seeded programs.
#include "ir/run/run.h"
#include "support/ir.h"
#include "support/runs.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

#define PROGRAMS SOURCE_ROOT "/tests/data/programs/"

static char *output_of(const char *command, int *status) {
  char *output = NULL;
  assert_true(g_spawn_command_line_sync(command, &output, NULL, status, NULL));
  assert_true(WIFEXITED(*status));
  *status = WEXITSTATUS(*status);
  return output;
}

static char *checked_output_of(const char *command) {
  int status = 0;
  char *output = output_of(command, &status);
  assert_int_equal(status, 0);
  return output;
}

// `command` prints the IR of a program.
static void compare_with_native_run(const char *command) {
  g_autofree char *ir = checked_output_of(command);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "program", NULL);
  assert_true(g_file_set_contents(path, ir, -1, NULL));
  g_autofree char *build = g_strdup_printf("clang-22 -w -x ir '%s' -o '%s.out' -lm", path, path);
  g_autofree char *program = g_strconcat(path, ".out", NULL);
  g_free(checked_output_of(build));
  int status = 0;
  g_autofree char *output = output_of(program, &status);
  assert_int_equal(g_unlink(path) | g_unlink(program) | g_rmdir(folder), 0);

  g_autoptr(GBytes) text = text_bytes(ir);
  for (int mirrored = 0; mirrored < 2; mirrored++) {
    g_autoptr(IrRun) run = ir_run_text("program", text, (IrRunOptions){.mirrored = mirrored}, NULL);
    if (run->ending != IR_EXITED)
      fail_msg("%s: %s", command, run->message);
    assert_string_equal(run->output->str, output);
    assert_int_equal(run->status, status);
  }
}

static void integers_and_vectors(G_GNUC_UNUSED void **state) {
  for (int seed = 100; seed < 104; seed++) {
    g_autofree char *command = g_strdup_printf("env EACH=1 '" PROGRAMS "generate.py' %d 20", seed);
    compare_with_native_run(command);
  }
}

static void floats_memory_and_the_library(G_GNUC_UNUSED void **state) {
  for (int level = 0; level < 3; level++) {
    g_autofree char *command = g_strdup_printf(
        "clang-22 -O%d -DSEED=%d -ffp-contract=off -S -emit-llvm -o - '" PROGRAMS "mixed.c'", level,
        level + 1);
    compare_with_native_run(command);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(integers_and_vectors),
                                     cmocka_unit_test(floats_memory_and_the_library)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
