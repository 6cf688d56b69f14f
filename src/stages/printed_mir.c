#include "stages/printed_mir.h"

#include "mir/inspect.h"

// On 64-bit PowerPC, $x2 is reserved in a function that uses the TOC. MIR does not record that, so
// llc takes each read of it for that of an undefined register.
#define USES_TOC "(?s)triple = \"(?:powerpc|ppc)64(*COMMIT).*?\\$x2\\b"

// Each mends one thing, by replacing what a pattern matches or deleting all that a reduction pass
// can. They are made in turn, those that lose least first, until llc reads the text.
static const struct {
  const char *pattern;
  const char *replacement; // NULL deletes
  const char *only_if;     // a pattern that the text must match, if any
  const char *pass;
} REPAIRS[] = {
    // The TOC register is live into the entry block, and failing that, every read of it is undef.
    {.pattern = "(?m)^body:.*\\n  bb\\..*\\K:$",
     .replacement = ":\n    liveins: $x2",
     .only_if = USES_TOC},
    {.pattern = "(?:liveins:.*|(?:def|dead|undef) \\$x2)(*SKIP)(*FAIL)|\\S \\K\\$x2\\b(?! =)",
     .replacement = "undef $x2",
     .only_if = USES_TOC},
    // A flag that the target has no name for.
    {.pattern = "target-flags\\(<unknown[^>]*>\\) "},
    // A stack slot that several variables share has all their nodes in one field.
    {.pattern = "debug-info-(?:variable|expression|location): *'![^']*![^']*'(?=\\s*[,}]),?"},
    // A block's IR name that needs quotes.
    {.pattern = "(?m)^  bb\\.\\d+\\K\\..*?[^-\\w.$].*?(?=(?: \\([-\\w%., ]*\\))?:$)"},
    // Positions that have gone stale.
    {.pattern = "(?m)^ +scavengeFI:.*\\n|^callSites:.*\\n(?: .*\\n)*"},
    // Properties that an older release works out for itself, and has no field for.
    {.pattern = "(?m)^(?:noPhis|isSSA|noVRegs|hasFakeUses):.*\\n"},
    // A constant of the target's own or an empty jump table, if nothing uses it.
    {.pass = "objects"},
    {.pass = "debug-info"},
    {.pass = "memory-operands"},
    // An instruction flag that the parser lacks.
    {.pass = "flags"},
    // A block that the IR lacks.
    {.pass = "ir-links"},
};

static bool matches(GBytes *text, const char *pattern) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  return g_regex_match_full(regex, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text), 0,
                            0, NULL, NULL);
}

static GBytes *with_replaced(GBytes *text, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  char *rest =
      g_regex_replace_literal(regex, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text),
                              0, replacement ? replacement : "", 0, NULL);
  return rest ? g_bytes_new_take(rest, strlen(rest)) : g_bytes_ref(text);
}

// NULL if all the commands read `mir`.
static char *complaint_about(Runner *runner, const Commands *readers, GBytes *mir) {
  for (size_t i = 0; i < commands_count(readers); i++) {
    g_autoptr(Command) reader = command_copy(commands_at(readers, i));
    command_remove_roles(reader, FLAG_SELECTS | FLAG_PRINTS | FLAG_LATE);
    command_add_words(reader, MIR_LANGUAGE.verifier_flags);
    Request request = {
        .command = reader, .text = mir, .suffix = MIR_LANGUAGE.suffix, .purpose = PURPOSE_CHECK};
    g_autoptr(Response) response = runner_run(runner, &request, NULL);
    if (response && !run_succeeded(response->run))
      return signature_line(response->signature);
  }
  return NULL;
}

static bool has_nameless_symbols(GBytes *text) {
  static const char symbol[] = "<mcsymbol >";
  size_t size = 0;
  const void *data = g_bytes_get_data(text, &size);
  return size > 0 && memmem(data, size, symbol, strlen(symbol));
}

void start_at(Command *command, Place place) {
  g_autofree char *flag = g_strconcat("start-", place.side, NULL);
  command_remove(command, "start-*");
  command_add(command, flag, place.point);
}

GBytes *mir_at(Runner *runner, const Command *command, Place place, GBytes *text,
               const char *suffix, GError **error) {
  g_autoptr(Command) printer = command_copy(command);
  g_autofree char *flag = g_strconcat("stop-", place.side, NULL);
  command_remove(printer, "stop-*");
  command_add(printer, flag, place.point);
  return error && *error ? NULL : print_with(runner, printer, text, suffix, error);
}

GBytes *print_mir(Runner *runner, const Command *printer, const Commands *readers, Sample sample,
                  char **complaint, GError **error) {
  g_autoptr(Command) plain = command_copy(printer);
  // Another release does not know all the fields, but most are at their defaults.
  if (readers->reference && !command_find(plain, "simplify-mir"))
    command_add(plain, "simplify-mir", NULL);
  GBytes *mir = print_with(runner, plain, sample.text, sample.language->suffix, error);
  return mend_mir(runner, readers, mir, sample.text, complaint);
}

GBytes *mend_mir(Runner *runner, const Commands *readers, GBytes *mir, GBytes *input,
                 char **complaint) {
  g_autofree char *problem = mir ? complaint_about(runner, readers, mir) : NULL;
  for (size_t i = 0; problem && i < G_N_ELEMENTS(REPAIRS); i++) {
    if (REPAIRS[i].only_if && !matches(mir, REPAIRS[i].only_if))
      continue;
    g_autoptr(GBytes) old = mir;
    mir = REPAIRS[i].pass ? language_apply_to_text(&MIR_LANGUAGE, REPAIRS[i].pass, old)
                          : with_replaced(old, REPAIRS[i].pattern, REPAIRS[i].replacement);
    g_free(problem);
    problem = complaint_about(runner, readers, mir);
  }
  *complaint = g_steal_pointer(&problem);
  // An input that has nameless symbols itself may be failing because of them.
  GBytes *named = mir && has_nameless_symbols(mir) && !has_nameless_symbols(input)
                      ? inspect_name_symbols("", mir, NULL)
                      : NULL;
  if (named)
    g_bytes_unref(mir);
  return named ? named : mir;
}
