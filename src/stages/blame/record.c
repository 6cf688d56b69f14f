#include "stages/blame/record.h"

#include "base/files.h"
#include "ir/replay/replay.h"
#include "stages/bisect.h"

#include <unistd.h>

// The calls before the chosen one run the bad code, and the others the good. So the last choice at
// which the program behaves is the first call that goes wrong, and its log shows what is right.
typedef struct {
  Checker *checker;
  const Blame *blame;
  GBytes *earlier; // these three are objects
  GBytes *recorder;
  GBytes *later;
  const char *path;
  GBytes *log; // of the last choice at which the program behaved
} Search;

static GBytes *good_object(const Search *search, GBytes *ir) {
  return checker_compile(search->checker, search->blame->commands.reference, ir, &IR_LANGUAGE);
}

static Answer record(size_t call, void *data) {
  Search *search = data;
  g_autoptr(GBytes) ir = ir_recorder_runtime(call, search->path);
  g_autoptr(GBytes) runtime = good_object(search, ir);
  unlink(search->path);
  Behaviour behaviour =
      checker_check(search->checker, OBJECTS(runtime, search->earlier, search->recorder,
                                             search->later, search->blame->guilty.rest));
  if (behaviour != BEHAVES)
    return behaviour == MISBEHAVES ? ANSWER_BAD : ANSWER_STOP;
  g_bytes_unref(search->log);
  search->log = file_read(search->path, MAX_INPUT_BYTES, NULL);
  return ANSWER_GOOD;
}

// NULL if the log of the first wrong call is in `search`.
static const char *search_calls(Search *search) {
  if (!search->earlier || !search->recorder || !search->later || record(1, search) != ANSWER_GOOD)
    return "the program does not behave once its calls are recorded";
  Bounds calls = {1, 2};
  Answer answer = ANSWER_GOOD;
  // Without a log, there are fewer calls than that, and all of them have run the bad code.
  while (search->log && (answer = record(calls.bad, search)) == ANSWER_GOOD)
    calls = (Bounds){calls.bad, 4 * calls.bad};
  if (answer == ANSWER_BAD)
    calls = bisect(calls, record, search);
  return search->log && calls.bad == calls.good + 1 ? NULL : "no single call was seen to go wrong";
}

GPtrArray *record_wrong_call(Checker *checker, const Blame *blame, const char **why_not) {
  runner_enter(checker->runner, "recording the call that goes wrong");
  const Guilty *guilty = &blame->guilty;
  g_auto(IrRecorder) recorder = {0};
  g_autoptr(Scratch) folder = checker->error ? NULL : scratch_new(&checker->error);
  *why_not =
      guilty->is_only_code
          ? "calls with variable arguments cannot be recorded"
          : "the bug does not show once the functions are parted from the rest of their module";
  if (!folder || !guilty->is_only_code || !ir_recorder_make(&recorder, guilty->code))
    return g_ptr_array_new();
  g_autofree char *path = scratch_path(folder, "log");
  Search search = {.checker = checker, .blame = blame, .path = path};
  search.earlier =
      checker_compile(checker, blame->commands.command, recorder.earlier, &IR_LANGUAGE);
  search.recorder = good_object(&search, recorder.recorder);
  search.later = good_object(&search, recorder.later);
  *why_not = search_calls(&search);
  g_bytes_unref(search.earlier);
  g_bytes_unref(search.recorder);
  g_bytes_unref(search.later);
  g_autoptr(GBytes) log = search.log;
  if (*why_not)
    return g_ptr_array_new();
  *why_not = "the call that goes wrong is too long to replay, or does not return";
  return ir_replay_programs(guilty->code, log);
}
