#include "ir/call/plain.h"

#include "ir/edit/attributes.h"
#include "ir/edit/compose.h"
#include "ir/edit/debug_info.h"
#include "ir/edit/declare.h"
#include "ir/model/locals.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"
#include "ir/run/run.h"
#include "text/patch.h"

#define LOOSE_MATH "fast nnan ninf nsz arcp contract afn reassoc !fpmath " IR_LOOSE_ATTRIBUTES

// Those that the interpreter checks, or that a program which it can run to its end always keeps.
#define CHECKED_PROMISES                                                                           \
  "noalias dereferenceable unnamed_addr writable dead_on_unwind !tbaa !llvm.loop"

// With them belong `noalias` on a result, llvm.invariant.start and the bundles of llvm.assume.
#define UNCHECKED_PROMISES                                                                         \
  "nocapture captures readonly readnone writeonly memory argmemonly inaccessiblememonly "          \
  "inaccessiblemem_or_argmemonly initializes dead_on_return returned nofree noreturn "             \
  "speculatable nofpclass dereferenceable_or_null allocsize allockind allocalign allocptr "        \
  "!tbaa.struct !alias.scope !noalias !invariant.load !invariant.group !llvm.access.group "        \
  "!callees !dereferenceable_or_null builtin"

typedef struct {
  Arena *arena;
  const char *list;
} Removal;

static const Phrase *without_listed(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                                    void *data) {
  const Removal *removal = data;
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i++)
    if (word_in(text, i, removal->list))
      patch_drop(&patch, (Span){i, ir_skip_attribute(text, i)});
  return patch_finish(removal->arena, &patch);
}

static void rewrite_code(IrModule *module, IrRewriter *rewriter, void *data) {
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind >= ENTITY_GLOBAL &&
        ir_entity(module, i)->kind <= ENTITY_ATTRIBUTES)
      ir_rewrite(module, i, rewriter, data);
  ir_remove_empty_groups(module);
}

static bool calls(const IrInstruction *line, const char *prefix) {
  return line && ir_callee(line) && g_str_has_prefix(ir_callee(line)->text, prefix);
}

static void split_multiply_add(const IrWriter *writer, const IrInstruction *line,
                               G_GNUC_UNUSED void *data) {
  if (!calls(line, "@llvm.fmuladd.") || line->count != 4) {
    ir_keep(writer, line);
    return;
  }
  const IrOperand *operands = line->operands + 1;
  const char *type = operands->type->text;
  const Phrase *product = ir_write(writer, ir_new_value(writer->function), "fmul %s %s, %s", type,
                                   operands[0].value->text, operands[1].value->text);
  ir_write(writer, line->name, "fadd %s %s, %s", type, product->text, operands[2].value->text);
}

void ir_make_math_exact(IrModule *module) {
  rewrite_code(module, without_listed, &(Removal){module->arena, LOOSE_MATH});
  ir_expand(module, split_multiply_add, NULL);
}

typedef struct {
  const IrModule *module;
  size_t wanted;
  size_t count;
  // Of the last that was dropped:
  const Phrase *text;
  Span span;
} Dropping;

static bool drops(Dropping *dropping, const Phrase *text, Span span) {
  if (dropping->count == dropping->wanted)
    return false;
  *dropping = (Dropping){dropping->module, dropping->wanted, dropping->count + 1, text, span};
  return true;
}

static const Phrase *without_unchecked(const Phrase *text, const IrInstruction *line, void *data) {
  Dropping *dropping = data;
  if (calls(line, "@llvm.assume") &&
      ir_find_attribute(text, (Span){line->arguments.end + 1, text->count}, "[").start <
          text->count)
    return drops(dropping, text, (Span){line->arguments.end + 1, text->count}) ? NULL : text;
  if (calls(line, "@llvm.invariant.start") && drops(dropping, text, line->operands[0].span)) {
    const char *type = phrase_slice(dropping->module->arena, text, line->type)->text;
    return intern_printf(dropping->module->arena, "bitcast %s null to %s", type, type);
  }
  size_t result_end = line ? line->type.start : phrase_find(text, KIND(TOKEN_GLOBAL));
  Patch patch = {.phrase = text};
  for (size_t i = 0; i < text->count; i++) {
    bool is_unchecked =
        word_in(text, i, UNCHECKED_PROMISES) || (i < result_end && word_is(text, i, "noalias"));
    if (is_unchecked && drops(dropping, text, (Span){i, ir_skip_attribute(text, i)}))
      patch_drop(&patch, dropping->span);
  }
  return patch_finish(dropping->module->arena, &patch);
}

static void find_user_of_group(const Phrase *text, G_GNUC_UNUSED const IrInstruction *line,
                               void *data) {
  const Phrase **place = data;
  for (size_t i = 2; word_is(*place, 0, "attributes") && i < text->count; i++)
    if (text->words[i].atom == (*place)->words[1].atom)
      *place = text;
}

IrDropped ir_drop_unchecked_promises(IrModule *module, size_t count) {
  g_autoptr(IrModule) whole = ir_module_clone(module);
  Dropping dropping = {module, .wanted = count};
  rewrite_code(module, without_unchecked, &dropping);
  if (dropping.count == 0)
    return (IrDropped){0};
  const Phrase *place = dropping.text;
  for (size_t i = 0; i < ir_length(whole) && word_is(place, 0, "attributes"); i++)
    entity_visit(ir_entity(whole, i), find_user_of_group, &place);
  const Phrase *promise = phrase_slice(module->arena, dropping.text, dropping.span);
  return (IrDropped){dropping.count,
                     g_strdup_printf("'%s' of:\n    %s", promise->text, place->text)};
}

static const Phrase *without_hints(const Phrase *text, const IrInstruction *line, void *arena) {
  if (calls(line, "@llvm.experimental.noalias.scope.decl"))
    return NULL;
  if (calls(line, "@llvm.is.constant."))
    return intern(arena, "or i1 false, false");
  if (calls(line, "@llvm.objectsize.") && line->count > 2)
    return intern_printf(arena, "sext i1 %s to %s",
                         phrase_is(line->operands[2].value, "true") ? "false" : "true",
                         phrase_slice(arena, text, line->type)->text);
  Patch patch = {.phrase = text};
  for (size_t i = 1; i < text->count; i++) {
    if (!word_is(text, i, "undef"))
      continue;
    const IrOperand *operand = line ? ir_operand_at(line, i) : NULL;
    const Phrase *type =
        operand && operand->value->count == 1 ? operand->type : text->words[i - 1].atom;
    const Phrase *zero = ir_zero(arena, type);
    patch_replace_word(&patch, i, zero ? zero : intern(arena, "poison"));
  }
  return patch_finish(arena, &patch);
}

void ir_drop_promises(IrModule *module) {
  ir_strip_debug_info(module);
  ir_remove_directives(module);
  rewrite_code(module, without_unchecked, &(Dropping){module, .wanted = SIZE_MAX});
  rewrite_code(module, without_listed, &(Removal){module->arena, CHECKED_PROMISES});
  rewrite_code(module, without_hints, module->arena);
}
