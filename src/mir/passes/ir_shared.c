// The passes that are the same for the IR in a .mir file as for a .ll file.
#include "mir/passes/ir_shared.h"

#include "mir/edit/ir_addresses.h"
#include "mir/edit/ir_users.h"
#include "mir/passes/passes.h"

void run_on_ir(Edit *edit, void (*pass)(IrEdit *edit)) {
  if (!edit->module->ir)
    return;
  G_GNUC_UNUSED g_autoptr(IrUsers) users = ir_users_new(edit->module);
  g_autoptr(IrIndex) index = ir_index_new(edit->module->ir);
  pass(&(IrEdit){edit->module->ir, index, edit->choice});
}

void reduce_ir_unused(Edit *edit) {
  run_on_ir(edit, ir_reduce_unused);
  if (edit->choice->changed)
    unlink_unaddressed_blocks(edit->module);
}

void reduce_ir_attribute_groups(Edit *edit) {
  run_on_ir(edit, ir_reduce_attribute_groups);
}

void reduce_ir_attributes(Edit *edit) {
  run_on_ir(edit, ir_reduce_target_features);
  run_on_ir(edit, ir_reduce_flags);
  run_on_ir(edit, ir_reduce_attributes);
}

void reduce_ir_parameters(Edit *edit) {
  run_on_ir(edit, ir_reduce_initializers);
  run_on_ir(edit, ir_reduce_arguments);
}

void reduce_ir_metadata(Edit *edit) {
  run_on_ir(edit, ir_reduce_metadata);
}
