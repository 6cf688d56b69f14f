#include "stages/front/bitcode.h"

#include "mir/document.h"
#include "stages/work.h"

// llc writes flags such as -mcpu into each function, where they would bind every later command. So
// only the flags that choose the target or load code stay.
static Command *reader_of(const Command *llc) {
  Command *reader = command_copy(llc);
  for (guint i = reader->arguments->len; i-- > 0;) {
    const Argument *flag = command_argument(reader, i);
    if (flag->name && !(flag->roles & FLAG_LOADS) &&
        !g_strv_contains(WORDS("mtriple", "march", "target-abi", "opaque-pointers"), flag->name))
      g_array_remove_index(reader->arguments, i);
  }
  if (reader->kind == COMMAND_OPT)
    command_add(reader, "S", NULL);
  else
    command_add(reader, "stop-before", FIRST_CODE_GENERATION_PASS);
  return reader;
}

GBytes *bitcode_as_text(Runner *runner, const Command *llc, GBytes *bitcode, GError **error) {
  g_autoptr(Command) reader = reader_of(llc);
  command_add(reader, "preserve-ll-uselistorder", NULL);
  g_autoptr(GBytes) document = print_with(runner, reader, bitcode, ".bc", error);
  if (!document && !(error && *error)) {
    command_remove(reader, "preserve-ll-uselistorder");
    document = print_with(runner, reader, bitcode, ".bc", error);
  }
  if (!document || reader->kind == COMMAND_OPT)
    return g_steal_pointer(&document);
  return ir_of_mir_document("the bitcode", document, error);
}
