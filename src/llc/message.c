#include "llc/message.h"

#include "base/rule.h"

#include <string.h>

#define NAME "(?:\"[^\"]*\"|[-\\w.$]+)"

// How llc, rustc and clang begin a fatal error.
#define FATAL "(?:(?:rustc-)?LLVM ERROR|fatal error: error in backend): "

// clang-format off
// What may be there for one candidate and missing for the next leaves no trace.
#define DROPPED \
  "^[^\\s:]+: (?=error: )"                                /* the program */ \
  "|(?:^|(?<=: ))(?:<[^>]*>|[^\\s:]+|/[^:]+)(?::\\d+)+: " /* a source location */ \
  "|(?<=: )in function .*?\\)[^:]*: "                     /* a function with its type */ \
  "| \\(in function: .*\\)$" \
  "|(?<=error: )/[^:]+: " \
  "| at line \\d+"

// Other quoted words stay: a mnemonic, a constraint or a key tells two bugs apart.
#define REPLACED \
  "\\b(?:[Ff]unction|[Ss]ymbol|[Gg]lobal|variable|label|block|register|value|call to|in|of):? " \
    "['\"`]\\K[^'\"]+(?=['\"])"                           /* a quoted name */ \
  "|\\b(?:in|for) function:? \\K[^\\s'\":,]+" \
  "|\\bvirtual register \\K\\S+(?= in function)" \
  "|\\b[Rr]egister \\K[A-Z]+\\d\\w*|\\bto spill \\K\\w+(?= from)" \
  "|(?<![\\w'])(?:[%@$!]|bb\\.|\\.L)(?!llvm\\.)" NAME     /* a name as MIR or assembly has it */ \
  "|(?<![\\w.])/[^\\s:'\"]+/[^\\s:'\"]+"                  /* a path */ \
  "|(?<![\\w.])-?(?:0x[0-9a-fA-F]+|\\d+)\\b"

// Names that are printed bare. That of a library function stays, since it tells two bugs apart.
#define BARE_NAME \
  "(?:\\.seh_\\w+\\)?|[Pp]rologue|[Ee]pilog(?:ue)?|Incorrect size) (?:in|for) \\K\\S+" /* Windows */ \
  "|(?:\\.size|data section|defining function|take varargs|have params): \\K\\S+" /* WebAssembly */ \
  "|(?<!\\S)(?:_?_Z\\w|_R[A-Z]|\\?\\S*@)[^\\s:,]*"          /* a mangled name */
// clang-format on

typedef struct {
  GString *text;
  GStrvBuilder *stable_parts;
} Output;

static void keep(Output *output, const char *start, const char *end) {
  g_string_append_len(output->text, start, end - start);
  g_autofree char *part = g_strstrip(g_strndup(start, (size_t)(end - start)));
  if (*part && output->stable_parts)
    g_strv_builder_add(output->stable_parts, part);
}

static void keep_group(Output *output, const GMatchInfo *match, int group, const char *before) {
  g_autofree char *text = g_match_info_fetch(match, group);
  if (!text || !*text)
    return;
  g_string_append(output->text, before);
  keep(output, text, text + strlen(text));
}

// GlobalISel and FastISel print the whole instruction, and SelectionDAG the whole node. The groups
// are the complaint, and perhaps an opcode and an intrinsic.
static bool keep_opcode(Output *output, const char *line) {
  static Rule rule = {
      .source = "^(?|(" FATAL "(?:unable to lower (?:arguments|function)"
                "|FastISel didn't lower all arguments)): "
                "|(" FATAL "FastISel missed[a-z ]*): +(?:%" NAME " = )?(?:\\w*tail )?(\\w+)"
                "(?:[^@]*(@llvm\\.[\\w.]+))?"
                "|(" FATAL "(?:cannot select|unable to \\w+ instruction"
                "|[^:]+(?=: .*[%$].* \\(in function: ))): "
                "(?:(?:[-a-z]+ )*[%$][^=]*? = )?(?:[-a-z]+ )*(\\w+)" // definitions, flags, opcode
                "(?:.*?(intrinsic\\(@[\\w.]+\\)))?"
                "|(" FATAL "Cannot select): \\w+: ([\\w,]+ = [\\w:]+))"};
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(rule_regex(&rule), line, 0, &match))
    return false;
  keep_group(output, match, 1, "");
  keep_group(output, match, 2, ": ");
  keep_group(output, match, 3, " ");
  return true;
}

// An asserted condition is source code, and the same for every input.
static bool keep_condition(Output *output, const char *line) {
  const char *condition = strstr(line, "Assertion ");
  if (condition)
    keep(output, condition, condition + strlen(condition));
  return condition != NULL;
}

// What the rule's first group matches is dropped, and its other matches become "_".
static void keep_fixed_words(Output *output, Rule *rule, const char *line) {
  g_autoptr(GMatchInfo) match = NULL;
  const char *next = line;
  for (g_regex_match(rule_regex(rule), line, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    int start = 0;
    int end = 0;
    int dropped = -1;
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_match_info_fetch_pos(match, 1, &dropped, NULL);
    keep(output, next, line + start);
    if (dropped < 0)
      g_string_append_c(output->text, '_');
    next = line + end;
  }
  keep(output, next, next + strlen(next));
}

char *message_normalise(const char *line, GStrvBuilder *stable_parts) {
  static Rule incidental = {.source = "(" DROPPED ")|" BARE_NAME "|" REPLACED};
  Output output = {g_string_new(NULL), stable_parts};
  if (!keep_condition(&output, line) && !keep_opcode(&output, line))
    keep_fixed_words(&output, &incidental, line);
  return g_strstrip(g_string_free(output.text, false));
}
