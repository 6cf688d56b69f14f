#include "stages/run/unchecked.h"

#include "base/error.h"
#include "ir/call/plain.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "stages/bisect.h"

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

static Thinned thin(const Reproducer *program, size_t count) {
  g_autoptr(IrModule) module = ir_parse_file("", program->text, NULL);
  IrDropped dropped = module ? ir_drop_unchecked_promises(module, count) : (IrDropped){0};
  return (Thinned){dropped.count > 0 ? ir_print(module) : g_bytes_ref(program->text), dropped};
}

void drop_unchecked_promises(Reproducer *program) {
  g_auto(Thinned) all = thin(program, SIZE_MAX);
  reproducer_set_text(program, all.text, program->after);
}

typedef struct {
  Work *work;
  const Reproducer *program;
} Inquiry;

// ANSWER_GOOD if the program still misbehaves.
static Answer ask_without(size_t count, void *data) {
  const Inquiry *inquiry = data;
  g_auto(Thinned) some = thin(inquiry->program, count);
  const Commands alone = {inquiry->program->commands.command, NULL};
  if (probe(inquiry->work, &alone, (Sample){some.text, &IR_LANGUAGE}))
    return ANSWER_GOOD;
  return inquiry->work->error ? ANSWER_STOP : ANSWER_BAD;
}

void require_no_unchecked_promise(Work *work, Reproducer *program) {
  Inquiry inquiry = {work, program};
  g_auto(Thinned) all = thin(program, SIZE_MAX);
  if (all.dropped.count == 0 || ask_without(SIZE_MAX, &inquiry) != ANSWER_BAD) {
    reproducer_set_text(program, all.text, program->after);
    return;
  }
  Bounds bounds = bisect((Bounds){0, all.dropped.count}, ask_without, &inquiry);
  g_auto(Thinned) needed = thin(program, bounds.bad);
  if (!work->error)
    fail(&work->error, ERROR_UNDEFINED,
         "the program may have undefined behaviour: it misbehaves only with a promise that the "
         "interpreter cannot check, %s\n  If it keeps that promise, `mir-reduce blame --check` can "
         "find the function and the pass",
         needed.dropped.last);
}
