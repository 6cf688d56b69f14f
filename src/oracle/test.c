#include "oracle/test.h"

Commands commands_copy(const Commands *commands) {
  return (Commands){command_copy(commands->command), command_copy(commands->reference)};
}

void commands_clear(Commands *commands) {
  g_clear_pointer(&commands->command, command_free);
  g_clear_pointer(&commands->reference, command_free);
}

void commands_replace(Commands *commands, Commands *others) {
  commands_clear(commands);
  *commands = *others;
  *others = (Commands){0};
}

bool commands_equal(const Commands *first, const Commands *second) {
  return command_equal(first->command, second->command) &&
         (!first->reference || command_equal(first->reference, second->reference));
}

bool commands_are(const Commands *commands, CommandKind kind) {
  return commands->command->kind == kind &&
         (!commands->reference || commands->reference->kind == kind);
}

void commands_tidy(Commands *commands, bool keep_stdout) {
  for (size_t i = 0; i < commands_count(commands); i++)
    command_tidy(commands_at(commands, i), keep_stdout);
}

void commands_remove(Commands *commands, const char *pattern) {
  for (size_t i = 0; i < commands_count(commands); i++)
    command_remove(commands_at(commands, i), pattern);
}

bool commands_add_timers(Commands *commands) {
  if (!commands_are_llvm(commands))
    return false;
  commands_remove(commands, "info-output-file");
  for (size_t i = 0; i < commands_count(commands); i++)
    command_set(commands_at(commands, i), "time-passes", NULL);
  return true;
}

GBytes *setup_reference_text(const Setup *setup, GBytes *text) {
  return setup->strips_debug_info ? language_apply_to_text(setup->language, "debug-info", text)
                                  : g_bytes_ref(text);
}
