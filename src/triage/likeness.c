#include "triage/likeness.h"

#include "base/rule.h"

// What the program and its release choose to put around one message.
#define WRAPPING                                                                                   \
  "^(?:(?:rustc-)?LLVM ERROR|(?:fatal )?error(?:: error in backend)?): | in (?:function )?'_'"

static bool equal_without(Rule *ignored, const char *first, const char *second) {
  g_autofree char *one = rule_replace(ignored, first, "");
  g_autofree char *other = rule_replace(ignored, second, "");
  return g_ascii_strcasecmp(one, other) == 0;
}

// An llc that exits names no pass, and "RISCV" has become "RISC-V".
static bool passes_agree(const Failure *first, const Failure *second) {
  static Rule punctuation = {.source = "\\W"};
  return !first->pass || !second->pass || equal_without(&punctuation, first->pass, second->pass);
}

// Unlike a bare signal or exit status.
static bool has_message(const Failure *failure) {
  static Rule rule = {.source = "^[^:'\\[]*(?:'[^']*')?: "};
  return rule_matches(&rule, failure->signature);
}

// A build without assertions may die of a signal where another has one of these messages.
static bool is_crash(const Failure *failure) {
  static Rule rule = {.source = "^(?:Assertion|UNREACHABLE|SUMMARY:|heap corruption)"};
  return !has_message(failure) || rule_matches(&rule, failure->message);
}

// The frames of a bare signal that have a name, innermost first.
static GStrv named_frames(const Failure *failure) {
  static Rule rest = {.source = "^.*?(?: at |$)|unnamed\\+\\w+(?: < )?| \\[.*"};
  g_autofree char *frames = rule_replace(&rest, failure->message, "");
  return g_strsplit(frames, " < ", 0);
}

static bool crash_in_one_place(const Failure *first, const Failure *second) {
  g_auto(GStrv) one = named_frames(first);
  g_auto(GStrv) other = named_frames(second);
  if (!*one || !*other)
    return passes_agree(first, second);
  // A function that one build calls may be inlined in the other.
  return g_strv_contains(as_words(one), *other) || g_strv_contains(as_words(other), *one);
}

bool failure_has_same_reason(const Failure *earlier, const Failure *today) {
  static Rule circumstances = {.source = WRAPPING "| \\([-\\w]+\\.\\w+:\\d+\\).*"
                                                  "| \\((?:After|Before) .*| \\[[^[]*\\]$"};
  if (failure_is_wrong_code(earlier) || failure_is_wrong_code(today))
    return failure_is_wrong_code(earlier) == failure_is_wrong_code(today);
  if (has_message(earlier) && has_message(today))
    return equal_without(&circumstances, earlier->message, today->message);
  if (!has_message(earlier) && !has_message(today))
    return crash_in_one_place(earlier, today);
  return is_crash(earlier) && is_crash(today) && passes_agree(earlier, today);
}

bool failure_targets_agree(const Failure *earlier, const Failure *today) {
  return !earlier->target || !today->target || earlier->target == today->target;
}

bool failure_matches(const Failure *earlier, const Failure *today, Match match) {
  static Rule ignored[] = {
      [MATCH_SAME_BUILD] = {.source = WRAPPING},
      [MATCH_ANY_BUILD] = {.source = WRAPPING "|\\.\\w+\\K:\\d+(?=\\))|unnamed\\K\\+\\w+"}};
  if (!failure_targets_agree(earlier, today))
    return false;
  if (failure_is_coarse(earlier) && digest_equal(&earlier->id, &today->coarse_id))
    return true;
  return passes_agree(earlier, today) &&
         equal_without(&ignored[match], earlier->message, today->message);
}
