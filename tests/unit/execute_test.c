#include "base/error.h"
#include "llc/execute.h"
#include "support/runs.h"

#include <signal.h>

#define LIBC                                                                                       \
  "@text = constant [3 x i8] c\"hi\\00\"\ndeclare i32 @puts(ptr)\ndeclare ptr @malloc(i64)\n"      \
  "declare i32 @creat(ptr, i32)\n"
#define MAIN(body) LIBC "define i32 @main() {\n" body "\n}\n"
#define HOST "-mtriple=x86_64-linux-gnu"

typedef struct {
  const char *triple;
  const char *ir;
  const char *script;
  const char *path; // the PATH while it is linked and run
  Context context;
} Program;

static Response *build_and_run(Program program, bool *linked, GError **error) {
  g_autoptr(Runner) runner = runner_new(&program.context);
  g_autoptr(Command) llc = command_parse(WORDS("llc-22", "-O0", program.triple));
  g_autoptr(GBytes) text = text_bytes(program.ir);
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(
      objects,
      compile_object(runner, (Request){.command = llc, .text = text, .suffix = ".ll"}, NULL, NULL));
  assert_non_null(objects->pdata[0]);
  g_autofree char *path = g_strdup(g_getenv("PATH"));
  g_setenv("PATH", program.path ? program.path : path, true);
  Response *response =
      execute(runner, &(Execution){.script = program.script}, objects, 0, linked, error);
  g_setenv("PATH", path, true);
  return response;
}

static void gives_output_and_status_and_leaves_no_file(G_GNUC_UNUSED void **state) {
  static const char ir[] =
      MAIN("call i32 @puts(ptr @text)\ncall i32 @creat(ptr @text, i32 420)\nret i32 125");
  const char *triples[] = {HOST, "-mtriple=aarch64-linux-gnu"};
  for (size_t i = 0; i < G_N_ELEMENTS(triples); i++) {
    bool linked = false;
    g_autoptr(Response) response =
        build_and_run((Program){.triple = triples[i], ir}, &linked, NULL);
    assert_true(linked);
    assert_string_equal(response->run->out->str, "hi\n");
    assert_int_equal(response->run->code, 125);
    assert_false(g_file_test("hi", G_FILE_TEST_EXISTS));
  }
}

static void limits_time_and_memory(G_GNUC_UNUSED void **state) {
  bool linked = false;
  g_autoptr(Response) endless = build_and_run(
      (Program){.triple = HOST, MAIN("br label %l\nl:\nbr label %l"), .context.timeout = 0.5},
      &linked, NULL);
  assert_int_equal(endless->run->ending, ENDING_TIMEOUT);
  g_autoptr(Response) greedy = build_and_run(
      (Program){.triple = HOST,
                MAIN("%p = call ptr @malloc(i64 1500000000)\nstore i8 1, ptr %p\nret i32 0"),
                .context.memory_limit = 1 << 30},
      &linked, NULL);
  assert_int_equal(greedy->run->ending, ENDING_SIGNAL);
  assert_int_equal(greedy->run->code, SIGSEGV);
}

static void says_that_it_could_not_link(G_GNUC_UNUSED void **state) {
  bool linked = true;
  g_autoptr(Response) response = build_and_run((Program){.triple = HOST, LIBC}, &linked, NULL);
  assert_false(linked);
  assert_contains(response->run->err->str, "main");
}

static void names_what_is_missing(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *triple;
    const char *path;
    const char *advice;
  } CASES[] = {{"-mtriple=aarch64-linux-gnu", "nowhere", "install gcc-aarch64-linux-gnu"},
               {"-mtriple=wasm32", NULL, "--runner"}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    bool linked = false;
    g_autoptr(GError) error = NULL;
    Program program = {CASES[i].triple, MAIN("ret i32 0"), .path = CASES[i].path};
    assert_null(build_and_run(program, &linked, &error));
    assert_true(error_is(error, ERROR_USAGE));
    assert_contains(error->message, CASES[i].advice);
  }
}

static void a_script_takes_the_place_of_both(G_GNUC_UNUSED void **state) {
  write_script("runner", "#!/bin/sh\nhead -c4 \"$1\" | tail -c3\ntouch left\nexit 125\n");
  bool linked = true;
  g_autoptr(Response) response = build_and_run(
      (Program){.triple = "-mtriple=wasm32", MAIN("ret i32 0"), "runner"}, &linked, NULL);
  assert_false(linked);
  assert_string_equal(response->run->out->str, "asm");
  assert_false(g_file_test("left", G_FILE_TEST_EXISTS));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gives_output_and_status_and_leaves_no_file),
      cmocka_unit_test(limits_time_and_memory),
      cmocka_unit_test(says_that_it_could_not_link),
      cmocka_unit_test(names_what_is_missing),
      cmocka_unit_test(a_script_takes_the_place_of_both),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
