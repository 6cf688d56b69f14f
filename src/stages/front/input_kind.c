#include "stages/front/input_kind.h"

#include "base/rule.h"

#include <string.h>

static bool has_prefix(GBytes *content, const char *prefix) {
  size_t size = 0;
  const char *data = g_bytes_get_data(content, &size);
  return size >= strlen(prefix) && memcmp(data, prefix, strlen(prefix)) == 0;
}

// Both languages are known by the first line that only one of them can have.
static bool is_ir(GBytes *content) {
  static Rule line = {
      .raw = true,
      .source =
          "(?m)^(?:\\xEF\\xBB\\xBF)?(?:(?:---|name:|body:)|"
          "[ \\t]*(define |declare |source_filename *=|target (?:triple|datalayout) *=|module asm )"
          "|([@$!%][-\\w.$\"]+ *= *(?:type |comdat |distinct "
          "|!|[^\\n]*?\\b(?:global|constant|alias|ifunc) )))"};
  g_autoptr(GMatchInfo) match = NULL;
  size_t size = 0;
  const char *data = g_bytes_get_data(content, &size);
  return size > 0 &&
         g_regex_match_full(rule_regex(&line), data, (gssize)size, 0, 0, &match, NULL) &&
         g_match_info_get_match_count(match) > 1;
}

InputKind input_kind(GBytes *content) {
  if (has_prefix(content, "BC\xC0\xDE") || has_prefix(content, "\xDE\xC0\x17\x0B"))
    return INPUT_BITCODE;
  if (has_prefix(content, "# Crash reproducer for "))
    return INPUT_CRASH_SCRIPT;
  return is_ir(content) ? INPUT_IR : INPUT_MIR;
}

const char *input_suffix(InputKind kind) {
  static const char *const suffixes[] = {[INPUT_MIR] = ".mir",
                                         [INPUT_IR] = ".ll",
                                         [INPUT_BITCODE] = ".bc",
                                         [INPUT_CRASH_SCRIPT] = ".sh"};
  return suffixes[kind];
}
