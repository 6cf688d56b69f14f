// Usage: same_code COMMAND...
//
// Derives opt and llc commands from a compile that succeeds. Fails, and shows them, unless both
// make exactly the compiler's own code.
#include "stages/front/front.h"

#include <stdio.h>

static void receive(NoteLevel level, const char *text, void *warned) {
  if (level != NOTE_WARNING)
    return;
  *(bool *)warned = true;
  puts(text);
}

int main(int argc, char **argv) {
  if (argc < 2)
    return 2;
  bool warned = false;
  g_autoptr(Runner) runner = runner_new(&(Context){.notes = {receive, &warned}, .jobs = 1});
  FrontConfig config = {.words = as_words(argv + 1), .want = WANT_BOTH_HALVES};
  g_autoptr(GError) error = NULL;
  g_autoptr(Translation) translation = front_translate(runner, &config, &error);
  if (!translation || !translation->optimiser.ir || !translation->back_end.ir) {
    puts(error ? error->message : "the compile fails, or one half has no command");
    return 1;
  }
  g_autofree char *llc = command_line(translation->back_end.command, NULL);
  if (warned)
    puts(llc);
  return warned;
}
