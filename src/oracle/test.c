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
