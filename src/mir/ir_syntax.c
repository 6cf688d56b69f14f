#include "mir/ir_syntax.h"

#include <string.h>

static bool starts_type(const Phrase *atom) {
  return strchr("%{[<", *atom->text) || (atom->text[0] == 'i' && g_ascii_isdigit(atom->text[1])) ||
         phrase_in(atom, "void ptr half bfloat float double fp128 x86_fp80 x86_mmx x86_amx "
                         "ppc_fp128 token metadata label target");
}

size_t skip_ir_type(const Phrase *text, size_t index) {
  index = phrase_skip(text, index);
  while (word_is(text, index, "*") || word_is(text, index, "addrspace") ||
         word_is(text, index, "("))
    index = phrase_skip(text, index);
  return index;
}

size_t skip_ir_attribute(const Phrase *text, size_t index) {
  const Phrase *first = text->words[index].atom;
  index = phrase_skip(text, index);
  if (phrase_in(first, "personality prefix prologue")) {
    while (index < text->count && text->words[index].atom->kind != TOKEN_METADATA_NAME &&
           !word_is(text, index, "personality"))
      index = phrase_skip(text, index);
    return index;
  }
  if (word_is(text, index, "="))
    return phrase_skip(text, index + 1);
  bool has_argument = word_is(text, index, "(") || first->kind == TOKEN_METADATA_NAME ||
                      phrase_in(first, "align cc gc section partition");
  return has_argument ? phrase_skip(text, index) : index;
}

bool entity_header(const Entity *entity, FunctionHeader *header) {
  const Phrase *text = entity->text;
  size_t name = phrase_find(text, KIND(TOKEN_GLOBAL));
  if ((entity->kind != ENTITY_DEFINITION && entity->kind != ENTITY_DECLARATION) ||
      !word_is(text, name + 1, "("))
    return false;
  size_t type = 1;
  while (type < name && !starts_type(text->words[type].atom))
    type = skip_ir_attribute(text, type);
  Span parameters = phrase_inside(text, name + 1);
  *header = (FunctionHeader){
      {1, type}, {type, name}, parameters, {MIN(parameters.end + 1, text->count), text->count}};
  return type < name;
}

BlockAddress block_address_at(const Phrase *text, size_t index) {
  if (index + 4 >= text->count || !word_is(text, index, "blockaddress"))
    return (BlockAddress){0};
  return (BlockAddress){text->words[index + 2].atom, index + 4};
}

const Phrase *ir_line_name(Arena *arena, const Phrase *line) {
  if (ir_line_is_label(line) && line->words[0].atom->kind == TOKEN_STRING) {
    g_autofree char *name = atom_name(line->words[0].atom);
    return intern_name(arena, "%", name);
  }
  if (ir_line_is_label(line))
    return intern_printf(arena, "%%%s", line->words[0].atom->text);
  return word_is(line, 1, "=") ? line->words[0].atom : NULL;
}

size_t ir_line_opcode(const Phrase *line) {
  return line->count > 2 && word_is(line, 1, "=") ? 2 : 0;
}

bool ir_line_is_terminator(const Phrase *line) {
  return line->count > 0 && !ir_line_is_label(line) &&
         phrase_in(line->words[ir_line_opcode(line)].atom,
                   "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret "
                   "unreachable");
}

const Entity *entity_as_declaration(Arena *arena, const Entity *definition) {
  FunctionHeader header;
  if (!entity_header(definition, &header))
    return definition;
  const Phrase *text = definition->text;
  g_autofree bool *dropped = g_new0(bool, text->count);
  for (size_t i = header.prefix.start; i < header.prefix.end; i++)
    dropped[i] = phrase_in(text->words[i].atom, "private internal available_externally linkonce "
                                                "weak linkonce_odr weak_odr dllexport");
  for (size_t i = header.suffix.start, end = 0; i < header.suffix.end; i = end) {
    end = skip_ir_attribute(text, i);
    if (text->words[i].atom->kind == TOKEN_METADATA_NAME ||
        phrase_in(text->words[i].atom, "comdat personality prefix prologue"))
      span_mark((Span){i, end}, dropped);
  }
  text = phrase_replace(arena, phrase_without(arena, text, dropped), (Span){0, 1}, "declare");
  return entity_with_text(arena, definition, text);
}
