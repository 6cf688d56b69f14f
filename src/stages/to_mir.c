#include "stages/locate.h"
#include "stages/stages.h"
#include "stages/target_flags.h"

// A wrapper of any name may be an llc. If it is none, it lists no machine passes. What stands
// before it, such as a limit on its memory, stays there.
static Command *as_llc(const Command *command) {
  guint before = command->program->len - 1;
  g_auto(GStrv) words = command_words(command);
  Command *llc = command_parse_llc(as_words(words + before));
  while (before > 0)
    g_ptr_array_insert(llc->program, 0, command->program->pdata[--before]);
  return llc;
}

static Commands both_as_llc(const Work *work, const Commands *commands) {
  if (commands_are(commands, COMMAND_LLC))
    return commands_copy(commands);
  Commands llc = {as_llc(commands->command),
                  commands->reference ? as_llc(commands->reference) : NULL};
  commands_tidy(&llc, test_has_patterns(&work->config->test));
  return llc;
}

// Returns why there is no MIR, or NULL.
static char *locate(Work *work, Reproducer *ir) {
  if (criterion_goal(work->criterion) == GOAL_SUCCESS ||
      (work->translation && !commands_are(&ir->commands, COMMAND_LLC)))
    return g_strdup("only an llc command can print MIR");
  g_auto(Commands) commands =
      both_as_llc(work, ir->all_flags.command ? &ir->all_flags : &ir->commands);
  Sample sample = {ir->control, &IR_LANGUAGE};
  if (!ir->control || !probe(work, &commands, sample))
    sample.text = ir->text;
  target_flags_lift(work, &commands, sample);
  char *why_not = NULL;
  g_autoptr(GBytes) mir = locate_in_ir(work, &commands, sample.text, &why_not);
  if (!mir || work->error)
    return why_not;
  g_autoptr(GError) unread = NULL;
  if (!work_read(work, ir, MIR_LANGUAGE.name, (Sample){mir, &MIR_LANGUAGE},
                 work->config->search.strict ? &work->error : &unread))
    return unread ? g_strndup(unread->message, strcspn(unread->message, "\n")) : NULL;
  g_autofree char *selection = command_describe(commands.command, FLAG_SELECTS);
  note(work->notes, NOTE_INFO, "reproduced from MIR with %s", selection);
  commands_replace(&ir->commands, &commands);
  commands_clear(&ir->all_flags);
  return NULL;
}

void stage_locate(Work *work, Reproducer *ir) {
  g_autofree char *why_not = wants_mir(work->config) ? locate(work, ir) : NULL;
  g_clear_pointer(&work->reproduction->why_no_mir, g_free);
  if (!work->error)
    work->reproduction->why_no_mir = g_steal_pointer(&why_not);
}
