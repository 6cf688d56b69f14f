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
  const Command *good = reproducer.commands.reference;
  g_autoptr(GBytes) right = good ? code_of(reproduction, good, reproducer.text, NULL) : NULL;
  g_autoptr(GArray) checks =
      checks_for_code(g_bytes_get_data(code, NULL), right ? g_bytes_get_data(right, NULL) : NULL);
  g_autofree char *run = lit_command(command);
  g_autofree char *remark = g_strchomp(
      g_strconcat("FIXME: The CHECK lines pin wrong code. Once that is fixed, make them anew.\n",
                  symptom_of(reproduction), NULL));
  return lit_file_print(&(LitFile){&reproducer, NULL, run, "|", &checks, 1, remark});
}

// Adds nothing if the program has no default linker.
static void add_how_to_run(GString *page, Runner *runner, const Reproducer *program,
                           const char *name) {
  g_autoptr(Command) llc = command_copy(program->commands.command);
  Request request = {
      .command = llc, .text = program->text, .suffix = ".ll", .purpose = PURPOSE_CHECK};
  g_autoptr(GBytes) object = compile_object(runner, request, NULL, NULL);
  g_auto(Toolchain) toolchain = {0};
  if (!object || !toolchain_find(&toolchain, object, NULL))
    return;
  command_remove(llc, "o");
  command_set(llc, "filetype", "obj");
  g_autofree char *compile = public_line(llc, name, "./", "out.");
  g_autofree char *linker = words_to_line(as_words(toolchain.linker));
  g_autofree char *link = without_folders(linker, "");
  g_auto(GStrv) run_words = words_join(as_words(toolchain.emulator), WORDS("./wrong"));
  g_autofree char *run = words_to_line(as_words(run_words));
  g_autofree char *lines = g_strdup_printf(
      "%s -o wrong.o\n%s wrong.o -lm -o wrong\n%s; echo \"status $?\"", compile, link, run);
  g_string_append(page, "\nThen build and run it:\n");
  page_add_code(page, "sh", lines);
}

static void add_title(GString *page, const Reproduction *reproduction, const Command *command) {
  const char *pass = reproduction->blame ? reproduction->blame->culprit.name : NULL;
  const char *triple = command->kind == COMMAND_LLC ? command_value(command, "mtriple") : NULL;
  if (triple) {
    g_autofree char *target = g_strdup_printf("[%.*s] ", (int)strcspn(triple, "-"), triple);
    page_add_text(page, target);
  }
  g_string_append(page, pass ? "Wrong code from " : "Wrong code");
  page_add_text(page, pass ? pass : "");
  g_string_append_c(page, '\n');
}

static bool add_code(GString *page, const Reproduction *reproduction, const Command *command,
                     const char *lead, const char *name, GError **error) {
  g_autoptr(GBytes) code = code_of(reproduction, command, reproduction->ir.text, error);
  if (!code)
    return false;
  g_string_append(page, lead);
  page_add_command(page, command, name);
  bool is_ir = command->kind == COMMAND_OPT;
  const char *text = g_bytes_get_data(code, NULL);
  g_autofree char *shown = is_ir ? g_utf8_make_valid(text, -1) : code_normal_form(text);
  page_add_private(page, is_ir ? "llvm" : "asm", shown);
  return true;
}

bool miscompile_add(GString *page, const Reproduction *reproduction, const char *path,
                    GError **error) {
  g_autofree char *name = g_path_get_basename(path);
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
  page_add_file(page, &program);
  if (commands->command->kind == COMMAND_LLC)
    add_how_to_run(page, runner, &program, name);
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
