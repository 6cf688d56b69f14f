#include "support/runs.h"

#include "base/files.h"

#include <jansson.h>
#include <sys/stat.h>

GBytes *text_bytes(const char *text) {
  return g_bytes_new(text, strlen(text));
}

GBytes *function_of(const char *instructions) {
  g_autoptr(GString) body = g_string_new(instructions);
  g_string_replace(body, "\n", "\n    ", 0);
  g_autofree char *text = g_strdup_printf(
      "---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    %s\n...\n", body->str);
  return text_bytes(text);
}

GBytes *function_with_assembly(const char *assembly) {
  g_autofree char *instruction = g_strdup_printf("INLINEASM &\"%s\", 1", assembly);
  return function_of(instruction);
}

GBytes *case_input(const char *name) {
  g_autofree char *path = g_build_filename(SOURCE_ROOT, "tests/cases", name, "input.mir", NULL);
  GBytes *input = file_read(path, MAX_INPUT_BYTES, NULL);
  assert_non_null(input);
  return input;
}

static void add_words(GStrvBuilder *words, const json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++)
    g_strv_builder_add(words, json_string_value(json_array_get(list, i)));
}

GStrv case_command(const char *name) {
  g_autofree char *path = g_build_filename(SOURCE_ROOT, "tests/cases", name, "case.json", NULL);
  json_t *description = json_load_file(path, 0, NULL);
  assert_non_null(description);
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add(words, json_string_value(json_object_get(description, "llc")));
  add_words(words, json_object_get(description, "target_flags"));
  add_words(words, json_object_get(description, "run_flags"));
  g_strv_builder_add_many(words, "-o", "-", NULL);
  json_decref(description);
  return g_strv_builder_end(words);
}

Response *run_on(Runner *runner, const char *const *words, GBytes *input, Start start) {
  g_autoptr(Command) command = command_parse(words);
  Response *response = runner_run(
      runner, &(Request){.command = command, .text = input, .suffix = ".mir", .start = start},
      NULL);
  assert_non_null(response);
  return response;
}

Response *run_words(const char *const *words, Context context, GError **error) {
  g_autoptr(Runner) runner = runner_new(&context);
  g_autoptr(Command) command = command_verbatim(words);
  return runner_run(runner, &(Request){.command = command}, error);
}

void write_script(const char *path, const char *text) {
  assert_true(g_file_set_contents(path, text, -1, NULL));
  assert_int_equal(chmod(path, 0755), 0);
}

static void append_note(G_GNUC_UNUSED NoteLevel level, const char *text, void *log) {
  g_string_append_printf(log, "%s\n", text);
}

Notes notes_into(GString *log) {
  return (Notes){append_note, log};
}
