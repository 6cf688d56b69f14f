#include "mir/passes/apply.h"

#include "mir/edit/ir_users.h"
#include "mir/edit/repair.h"

static Choice run(const MirPass *pass, size_t alternative, Module *module, size_t index,
                  Span chosen) {
  Choice choice = {.alternative = alternative, .chosen = chosen};
  Edit edit = {.module = module, .choice = &choice};
  if (!(pass->pass.traits & PASS_ON_MODULE))
    edit.function = module_edit(module, index);
  pass->run(&edit);
  return choice;
}

GArray *pass_count_items(const MirPass *pass, size_t alternative, const Module *module) {
  GArray *counts = g_array_new(false, false, sizeof(size_t));
  g_autoptr(Module) scratch = module_clone(module);
  bool once = pass->pass.traits & PASS_ON_MODULE;
  size_t total = 0;
  for (size_t i = 0; i < (once ? 1 : module_length(module)); i++) {
    total += run(pass, alternative, scratch, i, (Span){0, 0}).met;
    g_array_append_val(counts, total);
  }
  return counts;
}

static bool repair_changed_functions(const MirPass *pass, Module *module, const Module *source) {
  LostReads lost_reads = pass->pass.traits & PASS_DEFINES ? LOST_READS_DEFINED : LOST_READS_UNDEF;
  // Functions keep their order, so one walk pairs each with its source.
  for (size_t i = 0, j = 0; i < module_length(module); i++, j++) {
    while (module_at(source, j)->id != module_at(module, i)->id)
      j++;
    const Function *before = module_at(source, j);
    if (module_at(module, i) != before &&
        !repair_function(module_edit(module, i), before, source, lost_reads))
      return false;
  }
  return true;
}

Module *pass_apply(const MirPass *pass, size_t alternative, const Module *source,
                   const GArray *counts, Span chosen) {
  g_autoptr(Module) module = module_clone(source);
  for (size_t i = 0, first = 0; i < counts->len; first = g_array_index(counts, size_t, i++)) {
    size_t end = g_array_index(counts, size_t, i);
    Span own = {MAX(chosen.start, first) - first, chosen.end - first};
    if (MAX(first, chosen.start) < MIN(end, chosen.end) &&
        run(pass, alternative, module, i, own).refused)
      return NULL;
  }
  if (!(pass->pass.traits & PASS_RENAMES) && !repair_changed_functions(pass, module, source))
    return NULL;
  if (pass->pass.traits & PASS_COLLECTS_IR) {
    g_autoptr(GHashTable) old_garbage = find_ir_garbage(source);
    collect_ir_garbage(module, old_garbage);
  }
  return g_steal_pointer(&module);
}
