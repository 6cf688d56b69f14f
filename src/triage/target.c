#include "triage/target.h"

#include "base/rule.h"

const char *target_of_triple(const char *triple) {
  // The back ends whose name is not simply the architecture without its digits.
  static const char *const BACK_ENDS[][2] = {
      {"x86*", "x86"},        {"i?86", "x86"},    {"amd64", "x86"},    {"aarch64*", "aarch64"},
      {"arm64*", "aarch64"},  {"arm*", "arm"},    {"thumb*", "arm"},   {"ppc*", "powerpc"},
      {"mips*", "mips"},      {"bpf*", "bpf"},    {"sparc*", "sparc"}, {"s390x", "systemz"},
      {"amdgcn", "amdgpu"},   {"r600", "amdgpu"}, {"m68k", "m68k"},    {"msp430", "msp430"},
      {"powerpc*", "powerpc"}};
  static Rule letters = {.source = "^([a-z]+)"};
  if (!triple)
    return NULL;
  g_autofree char *architecture = g_strndup(triple, strcspn(triple, "-"));
  for (size_t i = 0; i < G_N_ELEMENTS(BACK_ENDS); i++)
    if (g_pattern_match_simple(BACK_ENDS[i][0], architecture))
      return g_intern_static_string(BACK_ENDS[i][1]);
  g_autofree char *name = rule_capture(&letters, architecture);
  return g_intern_string(name);
}

const char *target_of(const Command *command, GBytes *text) {
  // The flags of llc, of clang and of clang -cc1; then IR, and a crash script.
  static Rule flag = {.source = " --?(?:mtriple|target|triple)[= ]'?([-\\w]+)"};
  static Rule setting = {.source = "(?m)(?:^\\s*target triple *= *|\"-triple\" )\"([-\\w]+)"};
  if (command_is_llvm(command) && command_value(command, "march"))
    return target_of_triple(command_value(command, "march"));
  if (command_value(command, "mtriple"))
    return target_of_triple(command_value(command, "mtriple"));
  g_autofree char *line = command_is_llvm(command) ? NULL : command_line(command, NULL);
  g_autofree char *triple = line ? rule_capture(&flag, line) : NULL;
  if (!triple && text && g_bytes_get_size(text) > 0) {
    g_autofree char *code = g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    triple = rule_capture(&setting, code);
  }
  return target_of_triple(triple);
}
