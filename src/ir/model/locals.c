#include "ir/model/locals.h"

#include "ir/model/syntax.h"
#include "text/patch.h"

enum { LETTERS = 26 };

static const Phrase *value_name(Arena *arena, unsigned number) {
  char letters[sizeof number * 2 + 1] = {0};
  char *first = letters + sizeof letters - 1;
  for (number++; number > 0; number = (number - 1) / LETTERS)
    *--first = (char)('a' + (number - 1) % LETTERS);
  return intern_printf(arena, "%%%s", first);
}

const Phrase *ir_new_value(IrFunction *function) {
  for (;;) {
    const Phrase *name = value_name(function->arena, function->value_names++);
    if (phrase_set_add(function->names, name))
      return name;
  }
}

// In a .mir file, "bb0" would read like the name of a machine block.
const Phrase *ir_new_label(IrFunction *function) {
  if (function->module->links)
    return ir_new_value(function);
  for (;;) {
    const Phrase *name = intern_printf(function->arena, "%%bb%u", function->label_names++);
    if (phrase_set_add(function->names, name))
      return name;
  }
}

typedef enum { LOCAL_PARAMETER, LOCAL_ENTRY, LOCAL_LABEL, LOCAL_RESULT } LocalKind;

typedef struct {
  const Phrase *name;
  LocalKind kind;
} Local;

typedef struct {
  IrFunction *function;
  GArray *locals;       // of Local, in the order in which llc numbers them
  GHashTable *needed;   // the set of the names that something refers to
  GHashTable *omitted;  // the set of the parameters and the entry label that are not written
  GHashTable *renaming; // holds only the names that change
} Namer;

static void list_locals(Namer *namer) {
  const IrFunction *function = namer->function;
  for (size_t i = 0; i < function->signature.parameters->len; i++)
    g_array_append_vals(namer->locals,
                        &(Local){ir_parameter(&function->signature, i)->name, LOCAL_PARAMETER}, 1);
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    LocalKind kind = block->position == 0 ? LOCAL_ENTRY : LOCAL_LABEL;
    if (i == 0)
      g_array_append_vals(namer->locals, &(Local){block->label, kind}, 1);
    if (ir_at(block, i)->name)
      g_array_append_vals(namer->locals, &(Local){ir_at(block, i)->name, LOCAL_RESULT}, 1);
    FOR_EACH_OPERAND (ir_at(block, i), operand)
      phrase_set_add(namer->needed, operand->value);
  }
}

static bool can_omit(const Namer *namer, Local local) {
  return local.kind <= LOCAL_ENTRY && !g_hash_table_contains(namer->needed, local.name) &&
         !g_hash_table_contains(namer->function->pinned, local.name);
}

// Leaves out the names that the text left out, and gives whether the numbers then still fit.
static bool keep_numbers(Namer *namer) {
  uint32_t next = 0;
  for (size_t i = 0; i < namer->locals->len; i++) {
    Local local = g_array_index(namer->locals, Local, i);
    bool unwritten = g_hash_table_contains(namer->function->unwritten, local.name);
    uint32_t number = 0;
    if (!ir_is_numbered(local.name))
      continue;
    if (!(unwritten && can_omit(namer, local)) &&
        !(atom_number(local.name, &number) && number == next))
      return false;
    if (unwritten && (local.kind == LOCAL_ENTRY || can_omit(namer, local)))
      phrase_set_add(namer->omitted, local.name);
    next++;
  }
  return true;
}

static void give_names(Namer *namer) {
  IrFunction *function = namer->function;
  if (function->rename_all) {
    g_hash_table_remove_all(function->names);
    function->value_names = function->label_names = 0;
  }
  g_hash_table_remove_all(namer->omitted);
  for (size_t i = 0; i < namer->locals->len; i++) {
    Local local = g_array_index(namer->locals, Local, i);
    if (!function->rename_all && !ir_is_numbered(local.name))
      continue;
    if (can_omit(namer, local)) {
      phrase_set_add(namer->omitted, local.name);
      continue;
    }
    bool is_label = local.kind == LOCAL_ENTRY || local.kind == LOCAL_LABEL;
    const Phrase *name = is_label ? ir_new_label(function) : ir_new_value(function);
    if (name != local.name)
      phrase_table_put(namer->renaming, local.name, name);
  }
}

static const Phrase *final_name(const Namer *namer, const Phrase *name) {
  if (g_hash_table_contains(namer->omitted, name))
    return NULL;
  const Phrase *renamed = g_hash_table_lookup(namer->renaming, name);
  return renamed ? renamed : name;
}

static const IrInstruction *renamed(const Namer *namer, const IrInstruction *instruction) {
  Patch patch = {.phrase = instruction->text};
  FOR_EACH_OPERAND (instruction, operand) {
    const Phrase *name = g_hash_table_lookup(namer->renaming, operand->value);
    if (name)
      patch_replace(&patch, operand->span, name);
  }
  const Phrase *text = patch_finish(namer->function->arena, &patch);
  const Phrase *name = final_name(namer, instruction->name);
  if (name == instruction->name && text == instruction->text)
    return instruction;
  return ir_instruction_new(namer->function->module, name, text);
}

static void write_function(const Namer *namer) {
  IrFunction *function = namer->function;
  IrModule *module = function->module;
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  const Phrase *nothing = intern(function->arena, "");
  FOR_EACH_IR_INSTRUCTION (function, block, i) {
    const Phrase *label = i == 0 ? final_name(namer, block->label) : NULL;
    if (label)
      g_ptr_array_add(lines, (void *)ir_instruction_new(module, label, nothing));
    g_ptr_array_add(lines, (void *)renamed(namer, ir_at(block, i)));
  }
  for (size_t i = 0; i < function->signature.parameters->len; i++) {
    IrParameter *parameter = ir_parameter(&function->signature, i);
    parameter->name = final_name(namer, parameter->name);
  }
  ir_set_text(module, function->position, ir_signature_text(function->arena, &function->signature));
  ir_set_body(module, function->position, lines);
}

void ir_write_back(IrFunction *function) {
  g_autoptr(GArray) locals = g_array_new(false, false, sizeof(Local));
  g_autoptr(GHashTable) needed = phrase_table_new();
  g_autoptr(GHashTable) omitted = phrase_table_new();
  g_autoptr(GHashTable) renaming = phrase_table_new();
  Namer namer = {function, locals, needed, omitted, renaming};
  list_locals(&namer);
  if (function->rename_all || !keep_numbers(&namer))
    give_names(&namer);
  write_function(&namer);
  if (g_hash_table_size(renaming) > 0)
    ir_rename_pinned(function->index, function->signature.name, renaming);
}
