#include "stages/front/bitcode.h"

#include "mir/document.h"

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
  command_add(reader, "o", "output");
  return reader;
}

GBytes *bitcode_as_text(Runner *runner, const Command *llc, GBytes *bitcode, bool keeps_order,
                        GError **error) {
  g_autoptr(Command) reader = reader_of(llc);
  Request request = {.command = reader,
                     .text = bitcode,
                     .suffix = ".bc",
                     .purpose = PURPOSE_CHECK,
                     .wants_product = true};
  if (keeps_order)
    command_add(reader, "preserve-ll-uselistorder", NULL);
  g_autoptr(Response) response = runner_run(runner, &request, error);
  if (response && keeps_order && response->signature->bad_flags) {
    command_remove(reader, "preserve-ll-uselistorder");
    response_unref(response);
    response = runner_run(runner, &request, error);
  }
  if (!response || !run_succeeded(response->run) || !response->run->product)
    return NULL;
  char *named = with_input_name(g_bytes_get_data(response->run->product, NULL), "input");
  g_autoptr(GBytes) document = g_bytes_new_take(named, strlen(named));
  if (reader->kind == COMMAND_OPT)
    return g_steal_pointer(&document);
  return ir_of_mir_document("the bitcode", document, error);
}
