#include "oracle/behaviour.h"

#include "base/error.h"

enum { SHOWN_LINES = 10, STATUS_OF_SIGNALS = 128 };
// How often each build is checked at the start, and how often before the script is called wrong.
enum { FIRST_CHECKS = 3, MOST_CHECKS = 8 };

void checker_clear(Checker *checker) {
  g_free(checker->script);
  g_bytes_unref(checker->right.output);
  g_clear_pointer(&checker->answers, g_hash_table_unref);
  command_free(checker->back_end);
  response_unref(checker->last);
  g_clear_error(&checker->error);
}

const char *checker_name(const Checker *checker) {
  return checker->script ? checker->script : "the program";
}

// With `failure`, the run is cold and has no time limit of ours.
static GBytes *build(Checker *checker, const Command *command, GBytes *text, const char *suffix,
                     Response **failure) {
  if (!text || checker->error)
    return NULL;
  Request request = {.command = command,
                     .text = text,
                     .suffix = suffix,
                     .purpose = PURPOSE_PROBE,
                     .start = failure ? START_COLD : START_WARM,
                     .expected = failure ? 0 : checker->compile_seconds + DBL_MIN};
  g_autoptr(GBytes) output = compile_object(checker->runner, request, failure, &checker->error);
  if (!output || command->kind != COMMAND_OPT)
    return g_steal_pointer(&output);
  request.command = checker->back_end;
  request.text = output;
  request.suffix = ".bc";
  return compile_object(checker->runner, request, failure, &checker->error);
}

GBytes *checker_compile(Checker *checker, const Command *command, GBytes *text,
                        const Language *language) {
  return build(checker, command, text, language->suffix, NULL);
}

GBytes *checker_compile_needed(Checker *checker, const Command *command, GBytes *text,
                               const Language *language) {
  double start = runner_seconds(checker->runner);
  g_autoptr(Response) failure = NULL;
  GBytes *object = build(checker, command, text, language->suffix, &failure);
  checker->compile_seconds = MAX(checker->compile_seconds, runner_seconds(checker->runner) - start);
  if (failure) {
    g_autofree char *line = command_line(command, NULL);
    g_autofree char *tail = run_output_tail(failure->run, SHOWN_LINES);
    fail(&checker->error, ERROR_NOT_INTERESTING,
         "%s makes no object file; to reduce that failure, leave out blame, --run and --check:\n%s",
         line, tail);
  }
  return object;
}

static Behaviour ask_script(Checker *checker, const GPtrArray *objects) {
  g_autoptr(Scratch) folder = scratch_new(&checker->error);
  g_auto(GStrv) paths = folder ? write_objects(folder, objects, &checker->error) : NULL;
  g_auto(GStrv) words = words_join(WORDS(checker->script), as_words(paths));
  g_autoptr(Command) script = command_verbatim(as_words(words));
  Request request = {.command = script, .start = START_FRESH, .expected = checker->check_seconds};
  checker->last = paths ? runner_run(checker->runner, &request, &checker->error) : NULL;
  const Run *run = checker->last ? checker->last->run : NULL;
  if (!run || (run->ending == ENDING_EXIT && run->code == STATUS_CANNOT_TELL))
    return CANNOT_TELL;
  return run_succeeded(run) ? BEHAVES : MISBEHAVES;
}

static Behaviour run_program(Checker *checker, const GPtrArray *objects) {
  bool linked = false;
  checker->last = execute(checker->runner, &checker->execution, objects, checker->check_seconds,
                          &linked, &checker->error);
  if (!linked || !checker->last)
    return CANNOT_TELL;
  const Run *run = checker->last->run;
  if (run->ending == ENDING_TIMEOUT)
    return MISBEHAVES;
  int status = run->code + (run->ending == ENDING_SIGNAL ? STATUS_OF_SIGNALS : 0);
  g_autoptr(GBytes) output = g_bytes_new(run->out->str, run->out->len);
  if (!checker->right.output)
    checker->right = (Transcript){status, g_bytes_ref(output)};
  return status == checker->right.status && g_bytes_equal(output, checker->right.output)
             ? BEHAVES
             : MISBEHAVES;
}

static char *checksum_of(GBytes *const *objects) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  for (; *objects; objects++)
    g_checksum_update(sum, g_bytes_get_data(*objects, NULL), (gssize)g_bytes_get_size(*objects));
  return g_strdup(g_checksum_get_string(sum));
}

static Behaviour check_afresh(Checker *checker, GBytes *const *objects) {
  g_autoptr(GPtrArray) list = g_ptr_array_new();
  for (; *objects; objects++)
    g_ptr_array_add(list, *objects);
  if (list->len == 0 || checker->error)
    return CANNOT_TELL;
  g_clear_pointer(&checker->last, response_unref);
  Behaviour answer = (checker->script ? ask_script : run_program)(checker, list);
  checker->checks++;
  if (answer == BEHAVES && checker->check_seconds == 0)
    checker->check_seconds = run_seconds(checker->last->run) + DBL_MIN;
  return answer;
}

Behaviour checker_check(Checker *checker, GBytes *const *objects) {
  if (!checker->answers)
    checker->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *key = checksum_of(objects);
  const Behaviour *known = g_hash_table_lookup(checker->answers, key);
  Behaviour answer = known ? *known : check_afresh(checker, objects);
  g_hash_table_insert(checker->answers, g_steal_pointer(&key), g_memdup2(&answer, sizeof answer));
  return checker->error ? CANNOT_TELL : answer;
}

Behaviour checker_try(Checker *checker, const Command *command, GBytes *text,
                      const Language *language, GBytes *rest) {
  g_autoptr(GBytes) object = checker_compile(checker, command, text, language);
  return checker_check(checker, OBJECTS(object, rest));
}

bool checker_recheck(Checker *checker, GBytes *const *objects) {
  Behaviour before = checker_check(checker, objects);
  if (check_afresh(checker, objects) != before && !checker->error)
    fail(&checker->error, ERROR_NOT_INTERESTING,
         "%s is flaky: it gave two answers for one build. %s", checker_name(checker),
         checker->script ? "Have it run the program often enough to be sure"
                         : "Use --check, with a script that looks only at what matters");
  return !checker->error;
}

static const char *cause_of(const Checker *checker, Behaviour good, Behaviour bad) {
  if (!checker->script)
    return good == CANNOT_TELL || bad == CANNOT_TELL
               ? "does not link; give --runner, or --check if this is only a part of it"
           : bad == BEHAVES
               ? "does the same in both builds; if both are wrong, name a compiler that gets it "
                 "right after --vs"
               : "misbehaves in the good build too: name a compiler that gets it right after --vs";
  if (good == CANNOT_TELL || bad == CANNOT_TELL)
    return good == CANNOT_TELL ? "exits with 125 on the good build, so it cannot tell"
                               : "exits with 125 on the bad build, so it cannot tell";
  if (good == BEHAVES)
    return "accepts both builds: it may not use the object files that it is given";
  return bad == BEHAVES
             ? "rejects the good build and accepts the bad: swap the commands"
             : "rejects both builds. The script or the program may be wrong; if the bug shows in "
               "both, name a compiler without it after --vs";
}

bool checker_calibrate(Checker *checker, GBytes *good, GBytes *bad) {
  Behaviour of_good = good ? checker_check(checker, OBJECTS(good)) : BEHAVES;
  Behaviour of_bad = checker_check(checker, OBJECTS(bad));
  bool as_wanted = of_good == BEHAVES && of_bad == MISBEHAVES;
  // The build that the message is about is checked last, so that its output can be quoted.
  GBytes *const builds[] = {of_good == BEHAVES ? good : bad, of_good == BEHAVES ? bad : good};
  for (size_t round = 1; round < (as_wanted || !checker->script ? FIRST_CHECKS : MOST_CHECKS);
       round++)
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++)
      checker_recheck(checker, OBJECTS(builds[i]));
  if (as_wanted || checker->error)
    return !checker->error;
  bool has_said_why = checker->script || of_good == CANNOT_TELL || of_bad == CANNOT_TELL;
  g_autofree char *tail =
      has_said_why ? run_output_tail(checker->last->run, SHOWN_LINES) : g_strdup("");
  return fail(&checker->error, ERROR_NOT_INTERESTING, "%s %s%s%s", checker_name(checker),
              cause_of(checker, of_good, of_bad), *tail ? "\n" : "", tail);
}
