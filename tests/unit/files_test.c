#include "base/error.h"
#include "base/files.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static void assert_content(const char *path, const char *expected) {
  g_autoptr(GBytes) content = file_read(path, MAX_INPUT_BYTES, NULL);
  assert_non_null(content);
  assert_string_equal(g_bytes_get_data(content, NULL), expected);
}

static void read_stops_at_the_limit(G_GNUC_UNUSED void **state) {
  assert_true(file_replace_text("four", "1234", NULL));
  g_autoptr(GBytes) content = file_read("four", 4, NULL);
  assert_int_equal(g_bytes_get_size(content), 4);
  assert_null(file_read("four", 3, NULL));

  g_autoptr(GError) error = NULL;
  assert_null(file_read("/dev/zero", 1 << 20, &error));
  assert_true(g_error_matches(error, REDUCE_ERROR, ERROR_INPUT));
  assert_non_null(strstr(error->message, "larger than the limit of 1.0"));
}

static void replace_follows_a_link_to_nothing(G_GNUC_UNUSED void **state) {
  assert_int_equal(mkdir("folder", S_IRWXU), 0);
  assert_int_equal(symlink("target", "folder/link"), 0);
  assert_true(file_is_same("folder/link", "./folder/target"));
  assert_false(file_is_same("folder/link", "target"));
  assert_true(file_replace_text("folder/link", "text", NULL));
  assert_content("folder/target", "text");
  assert_true(g_file_test("folder/link", G_FILE_TEST_IS_SYMLINK));
}

static void loop_of_links_is_unwritable(G_GNUC_UNUSED void **state) {
  assert_int_equal(symlink("loop", "loop"), 0);
  assert_false(file_check_writable("loop", NULL));
}

static void failed_write_leaves_the_old_content(G_GNUC_UNUSED void **state) {
  assert_int_equal(mkdir("full", S_IRWXU), 0);
  assert_true(file_replace_text("full/best", "old", NULL));
  struct rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, limit.rlim_max});
  g_autoptr(GError) error = NULL;
  bool written = file_replace_text("full/best", "too long", &error);
  setrlimit(RLIMIT_FSIZE, &limit);

  assert_false(written);
  assert_true(g_error_matches(error, REDUCE_ERROR, ERROR_SYSTEM));
  assert_content("full/best", "old");
  assert_int_equal(unlink("full/best"), 0);
  assert_int_equal(rmdir("full"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(read_stops_at_the_limit),
      cmocka_unit_test(replace_follows_a_link_to_nothing),
      cmocka_unit_test(loop_of_links_is_unwritable),
      cmocka_unit_test(failed_write_leaves_the_old_content),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
