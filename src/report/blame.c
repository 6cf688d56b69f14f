#include "report/blame.h"

#include "report/page.h"

static char *evidence_of(const Blame *blame) {
  const Culprit *culprit = &blame->culprit;
  const Commands *commands = &blame->commands;
  bool one_build = !commands->reference || g_str_equal(command_program(commands->reference),
                                                       command_program(commands->command));
  g_autofree char *good = one_build ? g_strdup("the good command")
                                    : g_path_get_basename(command_program(commands->reference));
  switch (culprit->evidence) {
  case EVIDENCE_FIRST_WRONG:
    return g_strdup_printf("%s makes a right program of the code before it, and a wrong one of the "
                           "code after it",
                           good);
  case EVIDENCE_NEEDED:
    return g_strdup_printf("the program behaves without it, so it is wrong or exposes the fault of "
                           "%s",
                           commands->command->kind == COMMAND_OPT ? "other code"
                           : one_build ? "another pass; a good llc after --vs can tell which"
                                       : "another pass");
  case EVIDENCE_INTERPRETED:
    return g_strdup("by the rules of LLVM IR, the code is right before it and wrong after it");
  case EVIDENCE_NONE:
    break;
  }
  return g_strdup("leaving out one pass did not make the program behave");
}

char *blame_pass_lines(const Blame *blame) {
  g_autofree char *evidence = evidence_of(blame);
  const char *unknown = blame->commands.command->kind == COMMAND_OPT
                            ? "not known"
                            : "not known (instruction selection, or another that must run)";
  return g_strdup_printf("pass: %s\nshown: %s\n",
                         blame->culprit.name ? blame->culprit.name : unknown, evidence);
}

char *blame_answer(const Blame *blame) {
  GStrv names = blame->guilty.names;
  g_autofree char *functions = names ? g_strjoinv(", ", names) : g_strdup("not known");
  g_autofree char *pass = blame_pass_lines(blame);
  return g_strdup_printf("function%s: %s\n%s", names && names[1] ? "s" : "", functions, pass);
}

const char *blame_code_name(const Blame *blame) {
  return blame->language == &IR_LANGUAGE ? "function.ll" : "function.mir";
}

void page_add_pass(GString *page, const Blame *blame, const char *diff) {
  const GPtrArray *hiding = blame->culprit.hiding;
  for (size_t i = 0; hiding && i < hiding->len; i++) {
    g_string_append(page, i ? ", " : "\nIt also behaves without any one of these earlier passes: ");
    page_add_text(page, hiding->pdata[i]);
    g_string_append(page, i + 1 == hiding->len ? ".\n" : "");
  }
  if (*diff) {
    g_string_append(page, "\n## What the pass changed\n");
    page_add_code(page, "diff", diff);
  }
}

static void add_command(GString *page, const char *lead, const Command *command, const char *path) {
  g_autoptr(Command) printer = command_copy(command);
  command_print_text(printer);
  g_string_append(page, lead);
  page_add_command(page, printer, path);
}

char *blame_report(const Blame *blame, const char *diff) {
  const Guilty *guilty = &blame->guilty;
  GString *page = g_string_new("# Wrong code");
  for (char **name = guilty->names; name && *name; name++) {
    g_string_append(page, name == guilty->names ? " in " : ", ");
    page_add_text(page, *name);
  }
  if (blame->culprit.name) {
    g_string_append(page, " from ");
    page_add_text(page, blame->culprit.name);
  }
  g_string_append_c(page, '\n');
  g_autofree char *answer = blame_answer(blame);
  page_add_code(page, "text", answer);
  add_command(page, "\nThe program misbehaves with the code that this prints:\n",
              blame->commands.command, blame_code_name(blame));
  if (blame->commands.reference)
    add_command(page, "\nIt behaves with the code of:\n", blame->commands.reference,
                blame_code_name(blame));
  if (guilty->is_loose)
    g_string_append(page, "\nThe difference may be allowed: " LOOSE_MATH ".\n");
  if (guilty->has_others)
    g_string_append(page, "\nOther functions make it misbehave too.\n");
  page_add_pass(page, blame, diff);
  g_string_append(page,
                  "\nThis is the program's own code, unreduced. Undefined behaviour in it looks "
                  "the same as a bug of the compiler, so rule that out first.\n");
  return g_string_free(page, false);
}
