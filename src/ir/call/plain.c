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

#define PROMISES                                                                                   \
  "noalias nocapture captures readonly readnone writeonly memory argmemonly inaccessiblememonly "  \
  "inaccessiblemem_or_argmemonly initializes writable dead_on_unwind dead_on_return returned "     \
  "unnamed_addr nofree noreturn speculatable nofpclass dereferenceable dereferenceable_or_null "   \
  "allocsize allockind allocalign allocptr "                                                       \
  "!tbaa !tbaa.struct !alias.scope !noalias !invariant.load !invariant.group "                     \
  "!llvm.access.group !llvm.loop !callees !dereferenceable_or_null"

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

static const Phrase *without_hints(const Phrase *text, const IrInstruction *line, void *arena) {
  if (calls(line, "@llvm.experimental.noalias.scope.decl") ||
      (calls(line, "@llvm.assume") && word_is(text, text->count - 1, "]")))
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
  rewrite_code(module, without_listed, &(Removal){module->arena, PROMISES});
  rewrite_code(module, without_hints, module->arena);
}
