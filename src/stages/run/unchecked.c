#include "stages/run/unchecked.h"

#include "base/error.h"
#include "ir/call/plain.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "stages/bisect.h"
#include "stages/optimiser/passes.h"

// A program without its first so many unchecked promises.
typedef struct {
  GBytes *text;
  IrDropped dropped;
} Thinned;

static void thinned_clear(Thinned *thinned) {
  g_bytes_unref(thinned->text);
  g_free(thinned->dropped.last);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Thinned, thinned_clear)

static Thinned thin(GBytes *text, size_t count) {
  g_autoptr(IrModule) module = ir_parse_file("", text, NULL);
  IrDropped dropped = module ? ir_drop_unchecked_promises(module, count) : (IrDropped){0};
  return (Thinned){dropped.count > 0 ? ir_print(module) : g_bytes_ref(text), dropped};
}

void drop_unchecked_promises(Reproducer *program) {
  g_auto(Thinned) all = thin(program->text, SIZE_MAX);
  reproducer_set_text(program, all.text, program->after);
}

typedef struct {
  Work *work;
  const Reproducer *program;
} Inquiry;

static bool misbehaves(const Inquiry *inquiry, GBytes *text) {
  const Commands alone = {inquiry->program->commands.command, NULL};
  return text && probe(inquiry->work, &alone, (Sample){text, &IR_LANGUAGE});
}

static Answer ask_without(size_t count, void *data) {
  const Inquiry *inquiry = data;
  g_auto(Thinned) some = thin(inquiry->program->text, count);
  if (misbehaves(inquiry, some.text))
    return ANSWER_GOOD;
  return inquiry->work->error ? ANSWER_STOP : ANSWER_BAD;
}

// NULL if there is no optimiser, or it fails.
static GBytes *optimise_without(Work *work, const Half *optimiser) {
  if (!optimiser)
    return NULL;
  g_auto(Thinned) source = thin(optimiser->ir, SIZE_MAX);
  g_autoptr(GBytes) text = opt_output(work->runner, optimiser->command, source.text, &work->error);
  g_autoptr(IrModule) module = text ? ir_parse_file("", text, NULL) : NULL;
  if (!module)
    return NULL;
  ir_make_math_exact(module);
  return ir_print(module);
}

void doubt_unchecked_promises(Work *work, Reproducer *program, const Half *optimiser,
                              GError **doubt) {
  Inquiry inquiry = {work, program};
  g_auto(Thinned) all = thin(program->text, SIZE_MAX);
  if (all.dropped.count > 0 && !misbehaves(&inquiry, all.text)) {
    g_autoptr(GBytes) optimised = optimise_without(work, optimiser);
    if (misbehaves(&inquiry, optimised)) {
      reproducer_set_text(program, optimised, program->after);
      return;
    }
    Bounds bounds = bisect((Bounds){0, all.dropped.count}, ask_without, &inquiry);
    g_auto(Thinned) needed = thin(program->text, bounds.bad);
    fail(doubt, ERROR_UNDEFINED,
         "the program may have undefined behaviour: it misbehaves only with a promise that the "
         "interpreter cannot check, %s\n  If it keeps that promise, `mir-reduce blame --check` can "
         "find the function and the pass",
         needed.dropped.last);
  }
  reproducer_set_text(program, all.text, program->after);
}
