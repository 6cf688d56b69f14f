#include "stages/reproducer.h"

#include "ir/call/language.h"
#include "mir/document.h"
#include "stages/front/line.h"

static void forget_model(Reproducer *reproducer) {
  if (reproducer->parsed.model)
    reproducer->parsed.language->unref(reproducer->parsed.model);
  reproducer->parsed = (Parsed){0};
}

Reproducer reproducer_copy(const Reproducer *reproducer) {
  Reproducer copy = *reproducer;
  copy.text = g_bytes_ref(reproducer->text);
  if (copy.parsed.model)
    copy.parsed.language->ref(copy.parsed.model);
  copy.commands = commands_copy(&reproducer->commands);
  copy.control = reproducer->control ? g_bytes_ref(reproducer->control) : NULL;
  copy.all_flags = commands_copy(&reproducer->all_flags);
  return copy;
}

void reproducer_clear(Reproducer *reproducer) {
  g_bytes_unref(reproducer->text);
  forget_model(reproducer);
  commands_clear(&reproducer->commands);
  g_bytes_unref(reproducer->control);
  commands_clear(&reproducer->all_flags);
  *reproducer = (Reproducer){0};
}

void reproducer_replace(Reproducer *reproducer, Reproducer next) {
  reproducer_clear(reproducer);
  *reproducer = next;
}

void reproducer_set_text(Reproducer *reproducer, GBytes *text, Size size) {
  g_bytes_ref(text);
  g_bytes_unref(reproducer->text);
  reproducer->text = text;
  forget_model(reproducer);
  reproducer->after = size;
  reproducer->after.bytes = g_bytes_get_size(text);
  g_clear_pointer(&reproducer->control, g_bytes_unref);
}

bool reproducer_equal(const Reproducer *first, const Reproducer *second) {
  return g_bytes_equal(first->text, second->text) &&
         commands_equal(&first->commands, &second->commands);
}

bool reproducer_is_call(const Reproducer *reproducer) {
  return reproducer->language == &CALL_LANGUAGE;
}

Reproducer reproducer_as_document(const Reproducer *ir) {
  Reproducer document = reproducer_copy(ir);
  g_autoptr(GBytes) text = ir_as_mir_document(ir->text);
  reproducer_set_text(&document, text, ir->after);
  document.file = &MIR_LANGUAGE;
  return document;
}

// llc takes any file for IR unless its name ends in ".mir".
Command *command_for_file(const Reproducer *reproducer, const Command *command, const char *path) {
  const Language *assumed =
      g_str_has_suffix(path, MIR_LANGUAGE.suffix) ? &MIR_LANGUAGE : &IR_LANGUAGE;
  if (!command || assumed == reproducer->file || command->kind != COMMAND_LLC ||
      command_find(command, "x"))
    return command_copy(command);
  // It goes last, where a tidy command has only its output.
  g_autofree char *flag = g_strconcat("-x=", reproducer->file->x_value, NULL);
  g_auto(GStrv) words = command_words(command);
  g_auto(GStrv) all = words_join(as_words(words), WORDS(flag));
  return command_parse_llc(as_words(all));
}

Commands commands_for_file(const Reproducer *reproducer, const char *path) {
  return (Commands){command_for_file(reproducer, reproducer->commands.command, path),
                    command_for_file(reproducer, reproducer->commands.reference, path)};
}

char *command_line_for(const Reproducer *reproducer, const Command *command, const char *path) {
  g_autoptr(Command) told = command_for_file(reproducer, command, path);
  g_auto(GStrv) words = command_words(told);
  g_autofree char *name = g_str_equal(path, "-") ? NULL : line_name(as_words(words), path);
  return command_line(told, name ? name : path);
}
