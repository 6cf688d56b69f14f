#include "cli/options.h"

#include "base/version.h"
#include "cli/console.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  CODE_OPERAND = 1, // getopt's own
  CODE_HELP = 256,
  CODE_VERSION,
  CODE_FIRST_OPTION,
  HELP_COLUMN = 26,
};

// Commands exit() on a usage error, which must not look like a leak.
static Arguments *volatile in_use;

static void print_option(const Option *option) {
  bool letter = !option->name[1];
  g_autofree char *left = g_strconcat(letter ? "  -" : "  --", option->name,
                                      option->value ? letter ? " " : "=" : "", option->value, NULL);
  if (strlen(left) + 2 > HELP_COLUMN)
    printf("%s\n%*s%s\n", left, HELP_COLUMN, "", option->help);
  else
    printf("%-*s%s\n", HELP_COLUMN, left, option->help);
}

static void print_help(const Syntax *syntax) {
  printf("%s\n", syntax->usage);
  for (size_t i = 0; i < syntax->option_count; i++) {
    const Option *option = &syntax->options[i];
    if (option->kind == OPTION_HEADING)
      printf("\n%s\n", option->help);
    else if (option->help)
      print_option(option);
  }
  if (syntax->epilogue)
    printf("\n%s\n", syntax->epilogue);
}

static void append(Arguments *arguments, const char *const **list, const char *item) {
  GPtrArray *items = g_hash_table_lookup(arguments->lists, (void *)list);
  if (!items) {
    items = g_ptr_array_new_null_terminated(1, g_free, true);
    g_hash_table_insert(arguments->lists, (void *)list, items);
  }
  g_ptr_array_add(items, g_strdup(item));
  *list = (const char *const *)items->pdata;
}

static void add_operand(Arguments *arguments, const char *operand) {
  append(arguments, &arguments->operands, operand);
  arguments->operand_count++;
}

static bool parse_flag(const char *value, bool *flag) {
  *flag = !value || !g_ascii_strcasecmp(value, "true") || g_str_equal(value, "1");
  return *flag || !g_ascii_strcasecmp(value, "false") || g_str_equal(value, "0");
}

static bool parse_count(const char *value, size_t *count) {
  guint64 number = 0;
  bool valid = g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, &number, NULL);
  *count = number;
  return valid;
}

// Returns what follows the number, or NULL. The bound keeps every later conversion exact.
static const char *parse_amount(const char *value, double *amount) {
  char *end = NULL;
  *amount = g_ascii_strtod(value, &end);
  return end != value && *amount >= 0 && *amount < 1e12 ? end : NULL;
}

static bool parse_seconds(const char *value, double *seconds) {
  const char *unit = parse_amount(value, seconds);
  return unit && !*unit;
}

static bool parse_bytes(const char *value, size_t *bytes) {
  static const char *const units[] = {"", "K", "M", "G"};
  double amount = 0;
  const char *unit = parse_amount(value, &amount);
  for (size_t i = 0; unit && i < G_N_ELEMENTS(units); i++)
    if (!g_ascii_strcasecmp(unit, units[i])) {
      *bytes = (size_t)fmin(ldexp(amount, 10 * (int)i), 0x1p62);
      return true;
    }
  return false;
}

// Returns NULL, or what the value should have been.
static const char *store(Arguments *arguments, const Option *option, const char *value) {
  switch (option->kind) {
  case OPTION_FLAG:
    return parse_flag(value, option->target) ? NULL : "true or false";
  case OPTION_COUNT:
    return parse_count(value, option->target) ? NULL : "a whole number";
  case OPTION_SECONDS:
    return parse_seconds(value, option->target) ? NULL : "a number of seconds";
  case OPTION_BYTES:
    return parse_bytes(value, option->target) ? NULL : "a size such as 512M or 2G";
  case OPTION_TEXT:
    *(const char **)option->target = value;
    break;
  case OPTION_LIST:
    append(arguments, option->target, value);
    break;
  case OPTION_COMMA_LIST: {
    g_auto(GStrv) items = g_strsplit(value, ",", 0);
    for (char **item = items; *item; item++)
      append(arguments, option->target, *item);
    break;
  }
  case OPTION_FORWARD: {
    g_autofree char *item = g_strdup_printf("-%s=%s", option->name, value);
    append(arguments, option->target, item);
    break;
  }
  case OPTION_HEADING:
    break;
  }
  return NULL;
}

static char *name_in(const char *word) {
  const char *name = word + (word[1] == '-' ? 2 : 1);
  return g_strndup(name, strcspn(name, "="));
}

static const Option *find(const Syntax *syntax, const char *name) {
  for (size_t i = 0; i < syntax->option_count; i++)
    if (!g_strcmp0(syntax->options[i].name, name))
      return &syntax->options[i];
  return NULL;
}

static void take_value(Arguments *arguments, const Option *option, const char *value) {
  const char *expected = option->target ? store(arguments, option, value) : NULL;
  if (expected)
    exit(console_usage("%s%s needs %s, not '%s'", option->name[1] ? "--" : "-", option->name,
                       expected, value));
}

static void take_unknown(const Syntax *syntax, Arguments *arguments, const char *word) {
  g_autofree char *name = name_in(word);
  const char letter[] = {word[1], '\0'};
  const Option *glued = find(syntax, letter);
  if (glued && glued->kind == OPTION_COUNT && g_ascii_isdigit(word[2]))
    take_value(arguments, glued, word + 2);
  else if (g_file_test(word, G_FILE_TEST_EXISTS))
    add_operand(arguments, word);
  else if (syntax->is_foreign && syntax->is_foreign(name))
    append(arguments, syntax->foreign, word);
  else
    exit(console_usage("unknown option %s", word));
}

static struct option *getopt_table(const Syntax *syntax) {
  struct option *table = g_new0(struct option, syntax->option_count + 4);
  struct option *next = table;
  *next++ = (struct option){"help", no_argument, NULL, CODE_HELP};
  *next++ = (struct option){"h", no_argument, NULL, CODE_HELP};
  *next++ = (struct option){"version", no_argument, NULL, CODE_VERSION};
  for (size_t i = 0; i < syntax->option_count; i++) {
    const Option *option = &syntax->options[i];
    int argument = option->kind == OPTION_FLAG ? optional_argument : required_argument;
    if (option->kind != OPTION_HEADING)
      *next++ = (struct option){option->name, argument, NULL, CODE_FIRST_OPTION + (int)i};
  }
  return table;
}

// Returns false at the end of the options.
static bool take_next(const Syntax *syntax, const struct option *table, Arguments *arguments,
                      int argc, char **argv) {
  int position = MAX(optind, 1);
  int index = -1;
  int code = getopt_long_only(argc, argv, "-:", table, &index);
  if (code == -1)
    return false;
  if (code == CODE_OPERAND) {
    add_operand(arguments, optarg);
    return true;
  }
  const char *word = argv[position];
  if (code == ':')
    exit(console_usage("%s needs a value", word));
  // An abbreviation would stop working when a later release adds an option, so it is unknown.
  g_autofree char *name = name_in(word);
  if (index < 0 || !g_str_equal(name, table[index].name)) {
    optind = position + 1;
    take_unknown(syntax, arguments, word);
  } else if (code == CODE_HELP) {
    print_help(syntax);
    exit(STATUS_DONE);
  } else if (code == CODE_VERSION) {
    puts("mir-reduce " VERSION);
    exit(STATUS_DONE);
  } else {
    take_value(arguments, &syntax->options[code - CODE_FIRST_OPTION], optarg);
  }
  return true;
}

Arguments *arguments_parse(const Syntax *syntax, int argc, char **argv) {
  static const char *const none[] = {NULL};
  Arguments *arguments = g_new0(Arguments, 1);
  in_use = arguments;
  arguments->operands = none;
  arguments->lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autofree struct option *table = getopt_table(syntax);
  optind = 0;
  while (take_next(syntax, table, arguments, argc, argv))
    continue;
  for (int i = optind; i < argc; i++)
    if (syntax->takes_command)
      append(arguments, &arguments->command, argv[i]);
    else
      add_operand(arguments, argv[i]);
  return arguments;
}

void arguments_free(Arguments *arguments) {
  if (arguments)
    g_hash_table_unref(arguments->lists);
  g_free(arguments);
  in_use = NULL;
}
