#include "report/miscompile.h"

#include "base/error.h"
#include "llc/code.h"
#include "llc/toolchain.h"
#include "report/blame.h"
#include "report/lit_file.h"
#include "report/page.h"
#include "report/pass_diff.h"
#include "report/polish.h"
#include "report/private.h"

static const char *symptom_of(const Reproduction *reproduction) {
  return reproduction->blame && reproduction->blame->symptom ? reproduction->blame->symptom : "";
}

char *miscompile_summary(const Reproduction *reproduction) {
  g_autofree char *pass = reproduction->blame ? blame_pass_lines(reproduction->blame) : NULL;
  return g_strchomp(g_strconcat(symptom_of(reproduction), pass, NULL));
}

static Reproducer printing(const Reproduction *reproduction) {
  Reproducer reproducer = polish_commands(reproduction->criterion, &reproduction->ir);
  for (size_t i = 0; i < commands_count(&reproducer.commands); i++)
    command_print_text(commands_at(&reproducer.commands, i));
  return reproducer;
}

Reproducer miscompile_for_test(const Reproduction *reproduction) {
  Reproducer reproducer = printing(reproduction);
  if (*symptom_of(reproduction))
    reproducer_set_text(&reproducer, reproduction->blame->guilty.code, reproducer.after);
  return reproducer;
}

char *miscompile_remark(const Reproduction *reproduction) {
  return *symptom_of(reproduction) ? g_strchomp(g_strconcat("This code was miscompiled:\n",
                                                            symptom_of(reproduction), NULL))
                                   : NULL;
}

static GBytes *code_of(const Reproduction *reproduction, const Command *command, GBytes *ir,
                       GError **error) {
  g_autoptr(GError) cause = NULL;
  GBytes *code = print_with(criterion_runner(reproduction->criterion), command, ir,
                            IR_LANGUAGE.suffix, &cause);
  if (cause)
    g_propagate_error(error, g_steal_pointer(&cause));
  else if (!code)
    fail(error, ERROR_UNCONFIRMED, "%s does not print the result's code", command_program(command));
  return code;
}

GBytes *miscompile_lit_test(const Reproduction *reproduction, GError **error) {
  g_auto(Reproducer) reproducer = miscompile_for_test(reproduction);
  const Command *command = reproducer.commands.command;
  g_autoptr(GBytes) code = code_of(reproduction, command, reproducer.text, error);
  if (!code)
    return NULL;
  g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_ptr_array_add(lists, checks_for_code(g_bytes_get_data(code, NULL)));
  const Command *good = reproducer.commands.reference;
  g_autoptr(GBytes) right = good ? code_of(reproduction, good, reproducer.text, NULL) : NULL;
  if (right && checks_hold(lists->pdata[0], g_bytes_get_data(right, NULL))) {
    g_ptr_array_set_size(lists, 0);
    g_ptr_array_add(lists, checks_for_exact_code(g_bytes_get_data(code, NULL)));
  }
  g_autofree char *run = lit_command(command);
  g_autofree char *remark = g_strchomp(
      g_strconcat("FIXME: The CHECK lines pin wrong code. Once that is fixed, make them anew.\n",
                  symptom_of(reproduction), NULL));
  return lit_file_print(&(LitFile){
      .reproducer = &reproducer, .run = run, .pipe = "|", .check_lists = lists, .remark = remark});
}

static void append_line(GString *lines, const char *const *first, const char *const *rest) {
  g_auto(GStrv) words = words_join(first, rest);
  g_autofree char *line = words_to_line(as_words(words));
  g_string_append_printf(lines, "%s\n", line);
}

static void append_command(GString *lines, const Command *command, const char *input) {
  g_autofree char *operand = path_as_operand(input);
  g_auto(GStrv) words = public_words(command, operand, "./", "out.");
  append_line(lines, as_words(words), NULL);
}

// Appends the lines that build the program and run it. False if it has no default linker.
static bool append_run(GString *lines, Runner *runner, const Command *llc, GBytes *ir,
                       const char *name) {
  g_autoptr(GBytes) object = compile_object(
      runner, (Request){.command = llc, .text = ir, .suffix = ".ll", .purpose = PURPOSE_CHECK},
      NULL, NULL);
  g_auto(Toolchain) toolchain = {0};
  if (!object || !toolchain_find(&toolchain, object, NULL))
    return false;
  g_autoptr(Command) compiler = command_copy(llc);
  command_remove(compiler, "o");
  command_set(compiler, "filetype", "obj");
  g_autofree char *operand = path_as_operand(name);
  g_auto(GStrv) words = public_words(compiler, operand, "./", "out.");
  append_line(lines, as_words(words), WORDS("-o", "wrong.o"));
  append_line(lines, as_words(toolchain.linker), WORDS("wrong.o", "-lm", "-o", "wrong"));
  append_line(lines, as_words(toolchain.emulator), WORDS("./wrong"));
  g_string_append(g_string_truncate(lines, lines->len - 1), "; echo \"status $?\"");
  return true;
}

static void add_title(GString *page, const Reproduction *reproduction, const Command *command) {
  const char *pass = reproduction->blame ? reproduction->blame->culprit.name : NULL;
  const char *triple = command->kind == COMMAND_LLC ? command_value(command, "mtriple") : NULL;
  g_autofree char *target = triple ? g_strndup(triple, strcspn(triple, "-")) : NULL;
  g_autofree char *title =
      g_strdup_printf("%s%s%sWrong code%s%s", target ? "[" : "", target ? target : "",
                      target ? "] " : "", pass ? " from " : "", pass ? pass : "");
  page_add_text(page, title);
  g_string_append_c(page, '\n');
}

static bool add_code(GString *page, const Reproduction *reproduction, const Command *command,
                     const char *lead, const char *name, GError **error) {
  g_autoptr(GBytes) code = code_of(reproduction, command, reproduction->ir.text, error);
  if (!code)
    return false;
  g_autoptr(GString) line = g_string_new(NULL);
  append_command(line, command, name);
  g_string_append(page, lead);
  page_add_code(page, "sh", line->str);
  bool is_ir = command->kind == COMMAND_OPT;
  const char *text = g_bytes_get_data(code, NULL);
  g_autofree char *shown = is_ir ? g_utf8_make_valid(text, -1) : code_normal_form(text);
  page_add_private(page, is_ir ? "llvm" : "asm", shown);
  return true;
}

bool miscompile_add(GString *page, const Reproduction *reproduction, const char *name,
                    GError **error) {
  Runner *runner = criterion_runner(reproduction->criterion);
  g_auto(Reproducer) program = printing(reproduction);
  const Commands *commands = &program.commands;
  add_title(page, reproduction, commands->command);
  g_autofree char *summary = miscompile_summary(reproduction);
  if (*summary)
    page_add_code(page, "text", summary);
  g_string_append(page, "\n## To reproduce\n\nSave this as ");
  page_add_text(page, name);
  if (!*symptom_of(reproduction))
    g_string_append(page, ":\n");
  else if (reproduction->blame->is_only_undefined)
    g_string_append(page,
                    ". It is free of undefined behaviour, and the output of the pass is not.\n");
  else
    g_string_append(page, ". It exits with 0 exactly when it is compiled rightly.\n");
  g_autofree char *ir = g_utf8_make_valid(g_bytes_get_data(program.text, NULL),
                                          (gssize)g_bytes_get_size(program.text));
  page_add_code(page, program.file->fence, ir);
  g_autoptr(GString) lines = g_string_new(NULL);
  if (commands->command->kind == COMMAND_LLC &&
      append_run(lines, runner, commands->command, program.text, name)) {
    g_string_append(page, "\nThen build and run it:\n");
    page_add_code(page, "sh", lines->str);
  }
  if (!add_code(page, reproduction, commands->command, "\n## The wrong code\n", name, error) ||
      (commands->reference &&
       !add_code(page, reproduction, commands->reference, "\n## The right code\n", name, error)))
    return false;
  if (!reproduction->blame)
    return true;
  g_autofree char *diff = pass_diff(runner, reproduction->blame, error);
  if (diff)
    page_add_pass(page, reproduction->blame, diff);
  return diff != NULL;
}
