#include "ir/model/syntax.h"

#include <string.h>

bool ir_is_local(const Phrase *phrase) {
  return phrase && phrase->kind >= TOKEN_BLOCK && phrase->kind <= TOKEN_LOCAL;
}

bool ir_is_numbered(const Phrase *atom) {
  return atom && atom->length > 1 && strspn(atom->text + 1, "0123456789") == atom->length - 1;
}

bool ir_is_reserved(const Phrase *name) {
  return name && g_str_has_prefix(name->text, "@llvm.");
}

bool ir_is_target_intrinsic(const Phrase *name) {
  return ir_is_reserved(name) &&
         text_starts_with_any((Text){name->text + strlen("@llvm."), name->text + name->length},
                              "aarch64. amdgcn. arm. bpf. dx. hexagon. loongarch. mips. nvvm. "
                              "ppc. r600. riscv. s390. spv. ve. wasm. x86. xcore.");
}

bool ir_starts_type(const Phrase *text, size_t index) {
  if (index >= text->count)
    return false;
  const Phrase *atom = text->words[index].atom;
  if (atom->kind != TOKEN_WORD)
    return ir_is_local(atom) || phrase_in(atom, "{ < [");
  return (strchr("ib", *atom->text) && ir_is_numbered(atom)) ||
         phrase_in(atom, "ptr void label float double half bfloat fp128 x86_fp80 x86_mmx x86_amx "
                         "ppc_fp128 token metadata target");
}

size_t ir_skip_type(const Phrase *text, size_t index) {
  index = phrase_skip(text, index);
  while (word_in(text, index, "* ( addrspace"))
    index = phrase_skip(text, index);
  return index;
}

// The lexer ends a word at the plus sign of "1.0e+00", and at the payload of "-snan(0x1)".
static size_t skip_number(const Phrase *text, size_t index) {
  if (word_in(text, index, "nan -nan snan -snan") && word_is(text, index + 1, "("))
    return phrase_skip(text, index + 1);
  return MIN(index + (word_is(text, index + 1, "+") ? 3 : 1), text->count);
}

static size_t skip_inline_assembly(const Phrase *text, size_t index) {
  while (word_kind(text, index) == TOKEN_WORD)
    index++;
  return MIN(index + 3, text->count);
}

// An opcode, its flags and its operands in brackets.
static size_t skip_expression(const Phrase *text, size_t start) {
  size_t index = start;
  while (word_kind(text, index) == TOKEN_WORD)
    index = word_is(text, index, "inrange") ? phrase_skip(text, index + 1) : index + 1;
  return word_is(text, index, "(") ? phrase_skip(text, index) : start;
}

static size_t skip_word_value(const Phrase *text, size_t index) {
  const Phrase *atom = text->words[index].atom;
  if (g_ascii_isdigit(*atom->text) || *atom->text == '-' || g_str_has_prefix(atom->text + 1, "0x"))
    return skip_number(text, index);
  if (phrase_in(atom, "true false null none undef poison zeroinitializer"))
    return index + 1;
  if (phrase_in(atom, "c dso_local_equivalent no_cfi"))
    return MIN(index + 2, text->count);
  if (phrase_is(atom, "asm"))
    return skip_inline_assembly(text, index);
  bool expression = phrase_in(
      atom, "getelementptr bitcast ptrtoint ptrtoaddr inttoptr addrspacecast splat blockaddress "
            "ptrauth trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp add sub mul udiv "
            "sdiv urem srem shl lshr ashr and or xor fneg fadd fsub fmul fdiv frem icmp fcmp "
            "select extractelement insertelement shufflevector extractvalue insertvalue");
  return expression ? skip_expression(text, index) : index;
}

size_t ir_skip_value(const Phrase *text, size_t index) {
  switch (word_kind(text, index)) {
  case TOKEN_END:
    return index;
  case TOKEN_WORD:
    return skip_word_value(text, index);
  case TOKEN_PUNCTUATION:
    if (word_is(text, index, "+"))
      return skip_number(text, index + 1);
    return word_in(text, index, "{ < [") ? phrase_skip(text, index) : index;
  case TOKEN_INTEGER:
  case TOKEN_GLOBAL:
    return index + 1;
  default:
    return index + ir_is_local(text->words[index].atom);
  }
}

// "!7", "!{...}" or "!DIExpression(...)".
static size_t skip_metadata(const Phrase *text, size_t index) {
  return phrase_skip(text, index + (word_is(text, index, "!") || word_is(text, index + 1, "(")));
}

size_t ir_skip_attribute(const Phrase *text, size_t index) {
  if (index >= text->count)
    return index;
  const Phrase *first = text->words[index].atom;
  index = phrase_skip(text, index);
  if (word_is(text, index, "="))
    return phrase_skip(text, index + 1);
  if (word_is(text, index, "("))
    return phrase_skip(text, index);
  if (first->kind == TOKEN_METADATA_NAME)
    return skip_metadata(text, index);
  if (phrase_in(first, "personality prefix prologue"))
    return ir_skip_value(text, ir_skip_type(text, index));
  bool has_argument = phrase_in(first, "align cc gc section partition code_model");
  return has_argument ? phrase_skip(text, index) : index;
}

Span ir_find_attribute(const Phrase *text, Span span, const char *list) {
  for (size_t i = span.start; i < span.end; i = ir_skip_attribute(text, i))
    if (word_in(text, i, list))
      return (Span){i, MIN(ir_skip_attribute(text, i), span.end)};
  return (Span){span.end, span.end};
}

bool ir_has_attribute(const Phrase *text, const char *list) {
  // "@x = weak" is no key with its value.
  size_t start = word_kind(text, 0) == TOKEN_GLOBAL && word_is(text, 1, "=") ? 2 : 0;
  return ir_find_attribute(text, (Span){start, text->count}, list).start < text->count;
}

// A variable's attribute group follows without a comma, as in ", align 4 #0". So the comma must go
// too.
void ir_drop_attribute(Patch *patch, size_t index) {
  const Phrase *text = patch->phrase;
  patch_drop(patch, (Span){index - word_is(text, index - 1, ","), ir_skip_attribute(text, index)});
}

void ir_drop_attributes(Patch *patch, Span span, const char *list) {
  for (size_t i = span.start; i < span.end; i = ir_skip_attribute(patch->phrase, i))
    if (word_in(patch->phrase, i, list))
      ir_drop_attribute(patch, i);
}

const Phrase *ir_without_attributes(Arena *arena, const Phrase *text, const char *list) {
  Patch patch = {.phrase = text};
  ir_drop_attributes(&patch, phrase_span(text), list);
  return patch_finish(arena, &patch);
}

bool ir_is_calling_convention(const Phrase *atom) {
  return atom->kind == TOKEN_WORD && !ir_starts_type(atom, 0) &&
         (g_str_has_suffix(atom->text, "cc") ||
          text_starts_with_any(phrase_text(atom),
                               "cc amdgpu_ ptx_ spir_ riscv_ x86_ aarch64_ arm_"));
}

bool ir_has_target_convention(const Phrase *text) {
  for (size_t i = 0; i < text->count && !ir_starts_type(text, i); i = ir_skip_attribute(text, i))
    if (ir_is_calling_convention(text->words[i].atom) && !word_in(text, i, IR_GENERIC_CONVENTIONS))
      return true;
  return false;
}

size_t ir_find_parameter_types(const Phrase *text, Span type) {
  for (size_t i = type.start; i < type.end; i = phrase_skip(text, i))
    if (i > type.start && word_is(text, i, "(") && phrase_skip(text, i) == type.end &&
        !word_in(text, i - 1, "addrspace target"))
      return i;
  return type.end;
}

BlockAddress block_address_at(const Phrase *text, size_t index) {
  if (index + 5 >= text->count || word_kind(text, index + 2) != TOKEN_GLOBAL ||
      !word_is(text, index, "blockaddress"))
    return (BlockAddress){0};
  return (BlockAddress){text->words[index + 2].atom, index + 4};
}

bool ir_global_parts(const Phrase *text, GlobalParts *parts) {
  if (word_kind(text, 0) != TOKEN_GLOBAL)
    return false;
  size_t keyword = 2;
  while (keyword < text->count && !word_in(text, keyword, "global constant alias ifunc"))
    keyword++;
  if (!ir_starts_type(text, keyword + 1))
    return false;
  Span type = {keyword + 1, ir_skip_type(text, keyword + 1)};
  bool is_alias = word_in(text, keyword, "alias ifunc");
  Span value = {MIN(type.end + is_alias, text->count), 0};
  bool typed = is_alias && ir_starts_type(text, value.start);
  value.end = ir_skip_value(text, typed ? ir_skip_type(text, value.start) : value.start);
  *parts = (GlobalParts){{2, keyword}, type, value, {value.end, text->count}, is_alias};
  return true;
}

bool ir_header_parts(const Phrase *text, HeaderParts *parts) {
  size_t name = phrase_find(text, KIND(TOKEN_GLOBAL));
  if (!word_in(text, 0, "define declare") || !word_is(text, name + 1, "("))
    return false;
  size_t type = 1;
  while (type < name && !ir_starts_type(text, type))
    type = ir_skip_attribute(text, type);
  Span parameters = phrase_inside(text, name + 1);
  *parts = (HeaderParts){
      {1, type}, {type, name}, parameters, {MIN(parameters.end + 1, text->count), text->count}};
  return type < name;
}

size_t ir_find_node_bracket(const Phrase *text) {
  size_t index = MIN(2, text->count);
  while (index < text->count && !word_in(text, index, "( {"))
    index++;
  return index;
}

const Phrase *ir_node_field(const Phrase *text, const char *name) {
  Span fields = phrase_inside(text, ir_find_node_bracket(text));
  for (size_t i = fields.start; i + 2 < fields.end; i = phrase_skip(text, i))
    if (word_is(text, i, name) && word_is(text, i + 1, ":") && word_in(text, i + 3, ", )"))
      return text->words[i + 2].atom;
  return NULL;
}
