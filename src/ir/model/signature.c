#include "ir/model/signature.h"

#include "ir/model/syntax.h"

static IrParameter read_parameter(Arena *arena, const Phrase *text, Span span) {
  size_t type_end = MIN(ir_skip_type(text, span.start), span.end);
  const Phrase *last = text->words[span.end - 1].atom;
  bool named = type_end < span.end && ir_is_local(last);
  return (IrParameter){phrase_slice(arena, text, (Span){span.start, type_end}),
                       phrase_slice(arena, text, (Span){type_end, span.end - named}),
                       named ? last : NULL};
}

bool ir_signature_read(Arena *arena, const Phrase *text, IrSignature *signature) {
  HeaderParts parts;
  *signature = (IrSignature){0};
  if (!ir_header_parts(text, &parts))
    return false;
  *signature = (IrSignature){.keyword = text->words[0].atom,
                             .prefix = phrase_slice(arena, text, parts.prefix),
                             .result = phrase_slice(arena, text, parts.result),
                             .name = text->words[parts.result.end].atom,
                             .parameters = g_array_new(false, false, sizeof(IrParameter)),
                             .suffix = phrase_slice(arena, text, parts.suffix)};
  g_autoptr(GArray) spans = phrase_split(text, parts.parameters);
  for (size_t i = 0; i < spans->len; i++) {
    Span span = g_array_index(spans, Span, i);
    IrParameter parameter = read_parameter(arena, text, span);
    if (word_is(text, span.start, "..."))
      signature->variadic = true;
    else
      g_array_append_val(signature->parameters, parameter);
  }
  return true;
}

void ir_signature_clear(IrSignature *signature) {
  g_clear_pointer(&signature->parameters, g_array_unref);
}

static void append_spaced(GString *out, const Phrase *phrase) {
  if (phrase && phrase->count > 0)
    g_string_append(g_string_append_c(out, ' '), phrase->text);
}

const Phrase *ir_signature_text(Arena *arena, const IrSignature *signature) {
  g_autoptr(GString) out = g_string_new(signature->keyword->text);
  append_spaced(out, signature->prefix);
  append_spaced(out, signature->result);
  append_spaced(out, signature->name);
  g_string_append_c(out, '(');
  for (size_t i = 0; i < signature->parameters->len; i++) {
    const IrParameter *parameter = ir_parameter(signature, i);
    g_string_append(g_string_append(out, i > 0 ? ", " : ""), parameter->type->text);
    append_spaced(out, parameter->attributes);
    append_spaced(out, parameter->name);
  }
  if (signature->variadic)
    g_string_append(out, signature->parameters->len > 0 ? ", ..." : "...");
  g_string_append_c(out, ')');
  append_spaced(out, signature->suffix);
  return intern(arena, out->str);
}

void ir_signature_set_result(Arena *arena, IrSignature *signature, const Phrase *type) {
  if (type == signature->result)
    return;
  signature->result = type;
  signature->prefix = ir_without_attributes(arena, signature->prefix, IR_RESULT_ATTRIBUTES);
  for (size_t i = 0; i < signature->parameters->len; i++) {
    IrParameter *parameter = ir_parameter(signature, i);
    parameter->attributes = ir_without_attributes(arena, parameter->attributes, "returned");
  }
}
