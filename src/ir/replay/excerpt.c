#include "ir/replay/excerpt.h"

#include "ir/edit/commit.h"
#include "ir/edit/debug_info.h"
#include "ir/edit/declare.h"
#include "ir/edit/edges.h"
#include "ir/edit/garbage.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/syntax.h"
#include "ir/model/types.h"

static void make_plain(Excerpt *excerpt, G_GNUC_UNUSED void *data) {
  IrFunction *function = excerpt->function;
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const IrInstruction *instruction = ir_at(block, i);
    const Phrase *callee = ir_callee(instruction);
    if (callee && g_str_has_prefix(callee->text, "@llvm.lifetime."))
      ir_put(block, i, NULL);
    if (instruction->opcode != IR_INVOKE)
      continue;
    g_autofree IrBlock **targets = g_new0(IrBlock *, instruction->count);
    size_t normal = instruction->count - 2;
    targets[normal] = ir_successor(function, &instruction->operands[normal]);
    ir_retarget(function, block, targets);
  }
  const Phrase *suffix = function->signature.suffix;
  Span personality = ir_find_attribute(suffix, phrase_span(suffix), "personality");
  if (personality.start < personality.end)
    function->signature.suffix =
        phrase_slice(function->arena, suffix, (Span){0, personality.start});
}

static void edit_functions(Excerpt *excerpt, void (*edit)(Excerpt *, void *), void *data) {
  g_autoptr(IrIndex) index = ir_index_new(excerpt->module);
  for (size_t i = 0; i < ir_length(excerpt->module); i++) {
    g_autoptr(IrFunction) function = excerpt->function = ir_function_open(index, i);
    if (!function)
      continue;
    edit(excerpt, data);
    ir_function_commit(function, (IrRepair){STAND_IN_ZERO, false});
  }
  excerpt->function = NULL;
}

static void add_name(Excerpt *excerpt, GPtrArray *list, const Phrase *name) {
  if (g_hash_table_contains(excerpt->numbers, name))
    return;
  g_ptr_array_add(list, (void *)name);
  phrase_table_put(excerpt->numbers, name, GSIZE_TO_POINTER(list->len));
}

static void collect_symbols(const Phrase *text, const IrInstruction *line, void *data) {
  Excerpt *excerpt = data;
  for (size_t i = 0; line && ir_is_code(line) && i < text->count; i++) {
    const IrOperand *operand = ir_operand_at(line, i);
    if (word_kind(text, i) == TOKEN_GLOBAL && operand && operand->role != IR_ROLE_CALLEE)
      add_name(excerpt, excerpt->symbols, text->words[i].atom);
  }
}

Excerpt *excerpt_read(GBytes *text, bool keeps_debug_info) {
  IrModule *module = ir_parse_file("", text, NULL);
  if (!module)
    return NULL;
  Excerpt *excerpt = g_new(Excerpt, 1);
  *excerpt = (Excerpt){.module = module,
                       .functions = g_ptr_array_new(),
                       .symbols = g_ptr_array_new(),
                       .numbers = phrase_table_new()};
  if (!keeps_debug_info)
    ir_strip_debug_info(module);
  edit_functions(excerpt, make_plain, NULL);
  ir_collect(module, NULL);
  // Where the IR has no pointer at all, every release reads the typed ones.
  module->typed_pointers = !arena_has_any(module->arena, "ptr");
  for (size_t i = 0; i < ir_length(module); i++)
    if (ir_entity(module, i)->kind == ENTITY_DEFINITION)
      add_name(excerpt, excerpt->functions, ir_entity(module, i)->name);
  for (size_t i = 0; i < ir_length(module); i++)
    entity_visit(ir_entity(module, i), collect_symbols, excerpt);
  return excerpt;
}

void excerpt_free(Excerpt *excerpt) {
  if (!excerpt)
    return;
  ir_module_unref(excerpt->module);
  g_ptr_array_unref(excerpt->functions);
  g_ptr_array_unref(excerpt->symbols);
  g_hash_table_unref(excerpt->numbers);
  g_free(excerpt);
}

bool excerpt_is_site(const Excerpt *excerpt, const IrInstruction *instruction) {
  if (instruction->opcode != IR_CALL)
    return instruction->opcode == IR_ALLOCA;
  const Phrase *callee = ir_callee(instruction);
  return ir_is_reserved(callee) ? g_str_has_prefix(callee->text, "@llvm.threadlocal.address")
                                : !g_ptr_array_find(excerpt->functions, callee, NULL);
}

const char *excerpt_pointer(const Excerpt *excerpt, const char *type) {
  Arena *arena = excerpt->module->arena;
  return ir_pointer_to(excerpt->module, intern(arena, type), intern(arena, ""))->text;
}

const char *excerpt_symbol_type(const Excerpt *excerpt, const Phrase *symbol) {
  Arena *arena = excerpt->module->arena;
  if (!excerpt->module->typed_pointers)
    return "ptr";
  g_autoptr(GHashTable) positions = ir_positions(excerpt->module);
  const Entity *entity = ir_lookup(excerpt->module, positions, symbol);
  const Phrase *text = entity ? entity_text(entity) : symbol;
  GlobalParts global;
  if (entity && entity->kind == ENTITY_GLOBAL && ir_global_parts(text, &global))
    return excerpt_pointer(excerpt, phrase_slice(arena, text, global.type)->text);
  g_auto(IrSignature) signature = {0};
  if (!ir_signature_read(arena, text, &signature))
    return "i8*";
  g_autoptr(GString) list = g_string_new(NULL);
  for (size_t i = 0; i < signature.parameters->len; i++)
    g_string_append_printf(list, "%s%s", i ? ", " : "", ir_parameter(&signature, i)->type->text);
  const char *rest = !signature.variadic ? "" : list->len ? ", ..." : "...";
  return intern_printf(arena, "%s (%s%s)*", signature.result->text, list->str, rest)->text;
}

const char *excerpt_convention(Arena *arena, const IrSignature *signature) {
  return ir_without_attributes(arena, signature->prefix,
                               IR_DEFINITION_LINKAGES " external dso_local hidden protected")
      ->text;
}

typedef struct {
  void (*rewriter)(Excerpt *, const IrInstruction *, void *);
  void *data;
} Rewrite;

static void edit_rewriting(Excerpt *excerpt, void *data) {
  const Rewrite *rewrite = data;
  for (size_t i = 0; i < excerpt->function->blocks->len; i++) {
    IrBlock *block = ir_block(excerpt->function, i);
    g_autoptr(GPtrArray) old = g_ptr_array_copy(block->instructions, NULL, NULL);
    excerpt->emitted = block->instructions;
    g_ptr_array_set_size(excerpt->emitted, 0);
    if (i == 0)
      rewrite->rewriter(excerpt, NULL, rewrite->data);
    for (size_t j = 0; j < old->len; j++)
      rewrite->rewriter(excerpt, old->pdata[j], rewrite->data);
  }
}

void excerpt_rewrite(Excerpt *excerpt, void (*rewriter)(Excerpt *, const IrInstruction *, void *),
                     void *data) {
  edit_functions(excerpt, edit_rewriting, &(Rewrite){rewriter, data});
}

void excerpt_keep(Excerpt *excerpt, const IrInstruction *instruction) {
  g_ptr_array_add(excerpt->emitted, (void *)instruction);
}

void excerpt_emit(Excerpt *excerpt, const Phrase *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  excerpt_keep(excerpt,
               ir_instruction_new(excerpt->module, name, intern(excerpt->module->arena, text)));
}

const Phrase *excerpt_temporary(Excerpt *excerpt) {
  return intern_printf(excerpt->module->arena, "%%record.%u", excerpt->temporaries++);
}

GBytes *excerpt_print(const Excerpt *excerpt, const char *more) {
  g_autoptr(GBytes) printed = ir_print(excerpt->module);
  GString *text =
      g_string_new_len(g_bytes_get_data(printed, NULL), (gssize)g_bytes_get_size(printed));
  return g_string_free_to_bytes(g_string_append(text, more));
}
