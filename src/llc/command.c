#include "llc/command.h"

#include "base/rule.h"

#include <string.h>

bool is_llc_name(const char *program) {
  g_autofree char *name = g_path_get_basename(program);
  for (const char *at = name; (at = strstr(at, "llc")); at++)
    if ((at == name || !g_ascii_isalpha(at[-1])) && !g_ascii_isalpha(at[3]))
      return true;
  return false;
}

bool is_opt_name(const char *program) {
  static Rule name = {.source = "(?:^|/)opt(?:-[0-9.]+)?$"};
  return rule_matches(&name, program);
}

static Command *command_new(CommandKind kind, const char *const *program, size_t length) {
  Command *command = g_new(Command, 1);
  *command = (Command){.kind = kind,
                       .program = g_ptr_array_new(),
                       .arguments = g_array_new(false, false, sizeof(Argument))};
  for (size_t i = 0; i < length; i++)
    g_ptr_array_add(command->program, (void *)g_intern_string(program[i]));
  return command;
}

static Argument argument_of(const char *word) {
  Argument argument = {.words = {g_intern_string(word)}};
  if (word[0] != '-' || !word[1])
    return argument;
  const char *start = word + (word[1] == '-' ? 2 : 1);
  const char *equals = strchr(start, '=');
  g_autofree char *name = g_strndup(start, strcspn(start, "="));
  argument.name = g_intern_string(name);
  argument.value = equals ? g_intern_string(equals + 1) : NULL;
  argument.roles = flag_roles(name);
  return argument;
}

static bool takes_as_value(const Command *command, const Argument *flag, const char *next) {
  if (!flag->name || flag->value || !next)
    return false;
  // To another program, as in "bash -o pipefail", a flag may mean something else.
  if (!command_is_llvm(command))
    return (flag->roles & FLAG_WRITES) && strpbrk(next, "./");
  // The only operand is the input, so any other word without a dash is some flag's value.
  return (flag->roles & FLAG_VALUE) ||
         (!(flag->roles & FLAG_SWITCH) && next[0] != '-' && next[0] != '@');
}

void command_add_words(Command *command, const char *const *words) {
  for (; words && *words; words++) {
    Argument argument = argument_of(*words);
    if (takes_as_value(command, &argument, words[1]))
      argument.value = argument.words[1] = g_intern_string(*++words);
    g_array_append_val(command->arguments, argument);
  }
}

// How many of the words are the program and its wrappers; 1 if none has the name of that kind.
static size_t program_length(CommandKind kind, const char *const *words) {
  for (size_t i = 0; words[i]; i++) {
    if (words[i][0] == '-' || !(kind == COMMAND_LLC ? is_llc_name : is_opt_name)(words[i]))
      continue;
    g_autofree char *path = g_find_program_in_path(words[i]);
    if (path || i == 0)
      return i + 1;
  }
  return 1;
}

static Command *parse_as(CommandKind kind, const char *const *words) {
  size_t length = program_length(kind, words);
  Command *command = command_new(kind, words, length);
  g_auto(GStrv) flags = words_expand(words + length);
  command_add_words(command, as_words(flags));
  return command;
}

Command *command_parse_llc(const char *const *words) {
  return parse_as(COMMAND_LLC, words);
}

Command *command_parse_opt(const char *const *words) {
  return parse_as(COMMAND_OPT, words);
}

Command *command_parse(const char *const *words) {
  g_autoptr(Command) llc = command_parse_llc(words);
  // opt takes -passes too, but only llc takes these.
  if (is_llc_name(command_program(llc)) || command_find(llc, "run-pass") ||
      command_find(llc, "start-before") || command_find(llc, "start-after"))
    return g_steal_pointer(&llc);
  g_autoptr(Command) opt = command_parse_opt(words);
  if (is_opt_name(command_program(opt)))
    return g_steal_pointer(&opt);
  Command *command = command_new(COMMAND_PROGRAM, words, 1);
  g_auto(GStrv) expanded = words_expand(words + 1);
  command_add_words(command, command_has_role(llc, FLAG_WRITES) ? as_words(expanded) : words + 1);
  return command;
}

Command *command_verbatim(const char *const *words) {
  return command_new(COMMAND_SCRIPT, words, g_strv_length((GStrv)words));
}

Command *command_of_callback(TestCallback callback, void *data) {
  Command *command = command_new(COMMAND_CALLBACK, WORDS("the callback"), 1);
  command->callback = callback;
  command->callback_data = data;
  return command;
}

Command *command_copy(const Command *command) {
  if (!command)
    return NULL;
  Command *copy = g_memdup2(command, sizeof *command);
  copy->program = g_ptr_array_copy(command->program, NULL, NULL);
  copy->arguments = g_array_copy(command->arguments);
  return copy;
}

void command_free(Command *command) {
  if (!command)
    return;
  g_ptr_array_unref(command->program);
  g_array_unref(command->arguments);
  g_free(command);
}

const char *command_program(const Command *command) {
  return command->program->pdata[command->program->len - 1];
}

const char *command_tool(const Command *command) {
  if (is_llc_name(command_program(command)))
    return "llc";
  return is_opt_name(command_program(command)) ? "opt" : NULL;
}

char *command_output_name(const char *path) {
  g_autofree char *name = g_path_get_basename(path);
  return g_strconcat("out-", name, NULL);
}

static char *moved_output(const char *path, const char *folder) {
  if (g_str_equal(path, "-") || (g_str_has_prefix(path, "/dev/") && !strstr(path, "/shm/")))
    return g_strdup(path);
  g_autofree char *name = command_output_name(path);
  return g_build_filename(folder, name, NULL);
}

static bool is_output(const Argument *argument) {
  return g_strcmp0(argument->name, "o") == 0;
}

static void add_argument(GStrvBuilder *words, const Command *command, const Argument *argument,
                         const char *folder) {
  bool moves = folder && is_output(argument);
  g_autofree char *value =
      moves && argument->value ? moved_output(argument->value, folder) : g_strdup(argument->value);
  bool respelled = command->tidy && argument->name;
  const char *typed = argument->words[0];
  g_autofree char *start = respelled
                               ? g_strconcat("-", argument->name, NULL)
                               : g_strndup(typed, value ? strcspn(typed, "=") : strlen(typed));
  if (respelled ? is_output(argument) : argument->words[1] != NULL) {
    g_strv_builder_add_many(words, start, value, NULL);
  } else {
    g_autofree char *word = g_strjoin("=", start, value, NULL);
    g_strv_builder_add(words, word);
  }
}

static int tidy_place(const Argument *argument) {
  return is_output(argument) ? 2 : (argument->roles & FLAG_SELECTS) != 0;
}

static GStrv spell(const Command *command, const char *folder) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (size_t i = 0; i < command->program->len; i++)
    g_strv_builder_add(words, command->program->pdata[i]);
  for (int place = 0; place <= 2; place++)
    for (size_t i = 0; i < command->arguments->len; i++)
      if (place == (command->tidy ? tidy_place(command_argument(command, i)) : 0))
        add_argument(words, command, command_argument(command, i), folder);
  return g_strv_builder_end(words);
}

GStrv command_words(const Command *command) {
  return command->kind == COMMAND_CALLBACK ? NULL : spell(command, NULL);
}

GStrv command_argv(const Command *command, const char *input, const char *folder) {
  g_auto(GStrv) words = spell(command, folder);
  if (!input || command->kind == COMMAND_SCRIPT)
    return words_join(as_words(words), WORDS(input));
  return words_with_input(as_words(words), input);
}

char *command_line(const Command *command, const char *path) {
  g_autofree char *operand = path ? path_as_operand(path) : NULL;
  g_auto(GStrv) argv = command_argv(command, operand, NULL);
  return words_to_line(as_words(argv));
}

bool command_equal(const Command *first, const Command *second) {
  g_auto(GStrv) one = spell(first, NULL);
  g_auto(GStrv) other = spell(second, NULL);
  return g_strv_equal(as_words(one), as_words(other));
}

// Without -o, llc writes beside its input and opt to stdout.
static bool writes_to_stdout(const Command *command) {
  const char *output = command_value(command, "o");
  if (command->kind == COMMAND_OPT && command_find(command, "disable-output"))
    return false;
  return output ? g_str_equal(output, "-") : command->kind == COMMAND_OPT;
}

void command_tidy(Command *command, bool keep_stdout) {
  bool to_stdout = keep_stdout && writes_to_stdout(command);
  command->tidy = true;
  command_remove_input(command);
  command_remove(command, "x");
  command_remove(command, "disable-output"); // with -o as well, opt prints a warning
  command_set(command, "o", to_stdout ? "-" : "/dev/null");
}

void command_print_text(Command *command) {
  command_remove(command, command->kind == COMMAND_OPT ? "disable-output" : "filetype");
  if (command->kind == COMMAND_OPT)
    command_set(command, "S", NULL);
  command_set(command, "o", "-");
}

// Any flag that we do not know may be a pass: up to release 15, "-gvn" runs one.
Command *command_opt_reader(const Command *command) {
  Command *reader = command_parse_opt(WORDS(command_program(command)));
  for (size_t i = 0; i < command->arguments->len; i++) {
    const Argument *flag = command_argument(command, i);
    if ((flag->roles & FLAG_TARGET) ||
        (flag->name && g_str_has_suffix(flag->name, "opaque-pointers")))
      g_array_append_vals(reader->arguments, flag, 1);
  }
  command_add(reader, "o", "/dev/null");
  return reader;
}

const Argument *command_find(const Command *command, const char *name) {
  for (size_t i = command->arguments->len; i-- > 0;)
    if (g_strcmp0(command_argument(command, i)->name, name) == 0)
      return command_argument(command, i);
  return NULL;
}

const char *command_value(const Command *command, const char *name) {
  const Argument *argument = command_find(command, name);
  return argument ? argument->value : NULL;
}

GStrv command_values(const Command *command, const char *name) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  for (size_t i = 0; i < command->arguments->len; i++) {
    const Argument *argument = command_argument(command, i);
    if (g_strcmp0(argument->name, name) == 0 && argument->value) {
      g_auto(GStrv) parts = g_strsplit(argument->value, ",", 0);
      g_strv_builder_addv(values, (const char **)parts);
    }
  }
  return g_strv_builder_end(values);
}

bool command_has_role(const Command *command, FlagRoles roles) {
  for (size_t i = 0; i < command->arguments->len; i++)
    if (command_argument(command, i)->roles & roles)
      return true;
  return false;
}

char *command_describe(const Command *command, FlagRoles roles) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (size_t i = 0; i < command->arguments->len; i++)
    if (command_argument(command, i)->roles & roles)
      add_argument(builder, command, command_argument(command, i), NULL);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  return g_strjoinv(" ", words);
}

void command_add(Command *command, const char *name, const char *value) {
  g_autofree char *word = g_strconcat("-", name, value ? "=" : NULL, value, NULL);
  Argument argument = argument_of(word);
  g_array_append_val(command->arguments, argument);
}

void command_set(Command *command, const char *name, const char *value) {
  command_remove(command, name);
  command_add(command, name, value);
}

void command_remove(Command *command, const char *pattern) {
  for (guint i = command->arguments->len; i-- > 0;) {
    const char *name = command_argument(command, i)->name;
    if (name && g_pattern_match_simple(pattern, name))
      g_array_remove_index(command->arguments, i);
  }
}

void command_remove_roles(Command *command, FlagRoles roles) {
  for (guint i = command->arguments->len; i-- > 0;)
    if (command_argument(command, i)->roles & roles)
      g_array_remove_index(command->arguments, i);
}

void command_remove_input(Command *command) {
  for (guint i = command->arguments->len; i-- > 0;)
    if (g_str_equal(command_argument(command, i)->words[0], "@@"))
      g_array_remove_index(command->arguments, i);
}
