#include "report/page.h"

#include "base/rule.h"
#include "exec/scratch.h"
#include "report/private.h"

// Escapes only what Markdown or GitHub would act on, so that a title can still be pasted as plain
// text.
void page_add_text(GString *page, const char *text) {
  static Rule markup = {
      .source = "[\\\\`*<>$~#@|]|&(?=\\w)|\\](?=[(\\[])|(?<![[:alnum:]])_|_(?![[:alnum:]])"};
  g_autofree char *escaped = rule_replace(&markup, text, "\\\\\\0");
  g_string_append(page, g_strdelimit(escaped, "\r\n", ' '));
}

// The fence is longer than any run of backticks inside it.
void page_add_code(GString *page, const char *language, const char *code) {
  size_t longest = 2;
  for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
    longest = MAX(longest, strspn(at, "`"));
  g_autofree char *fence = g_strnfill(longest + 1, '`');
  g_string_append_printf(page, "\n%s%s\n%s%s%s\n", fence, language, code,
                         g_str_has_suffix(code, "\n") ? "" : "\n", fence);
}

void page_add_private(GString *page, const char *language, const char *text) {
  g_autofree char *plain = without_folders(text, "");
  page_add_code(page, language, plain);
}

void page_add_file(GString *page, const Reproducer *reproducer) {
  g_autofree char *code = g_utf8_make_valid(g_bytes_get_data(reproducer->text, NULL),
                                            (gssize)g_bytes_get_size(reproducer->text));
  page_add_code(page, reproducer->file->fence, code);
}

void page_add_command(GString *page, const Command *command, const char *name) {
  g_autofree char *line = public_line(command, name, "./", "out.");
  page_add_code(page, "sh", line);
}

char *unified_diff(Runner *runner, const char *const labels[2], const char *const texts[2],
                   GError **error) {
  g_autoptr(Scratch) folder = scratch_new(error);
  g_autoptr(GBytes) first = g_bytes_new_static(texts[0], strlen(texts[0]));
  g_autoptr(GBytes) second = g_bytes_new_static(texts[1], strlen(texts[1]));
  g_autofree char *path = folder ? scratch_write(folder, "first", first, error) : NULL;
  if (!path)
    return NULL;
  g_autoptr(Command) diff =
      command_verbatim(WORDS("diff", "-a", "-u", "--label", labels[0], "--label", labels[1], path));
  g_autoptr(Response) response = runner_run(
      runner, &(Request){.command = diff, .text = second, .suffix = "", .purpose = PURPOSE_CHECK},
      error);
  return response ? g_utf8_make_valid(response->run->out->str, -1) : NULL;
}
