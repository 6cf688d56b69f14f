#include "cli/commands.h"

#include "base/error.h"
#include "base/files.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/signals.h"
#include "cli/triage_table.h"
#include "stages/front/front.h"
#include "triage/classify.h"
#include "triage/notes.h"
#include "triage/page.h"
#include "triage/reproduce.h"

#include <stdio.h>

enum { STATUS_NEW_BUCKETS = 3 };
enum { DEFAULT_PER_BUCKET = 3, DEFAULT_TIME_LIMIT = 60 };

typedef enum { STEP_ALL, STEP_CLASSIFY, STEP_LIST, STEP_REDUCE, STEP_MERGE } Step;

typedef struct {
  TriageConfig config;
  Step step;
  Shard shard;
  const char *bucket; // NULL: all
  const char *known;
  const char *const *notes; // each is ID=TEXT
  bool fail_on_new;
} TriageRequest;

static const char USAGE[] =
    "Usage: mir-reduce triage DIR -o OUTDIR [OPTIONS] -- llc ARGS...\n"
    "       mir-reduce triage DIR -o OUTDIR [OPTIONS] -- clang ARGS...\n"
    "       mir-reduce triage DIR -o OUTDIR [OPTIONS] [--llc=PATH]\n"
    "\n"
    "Groups the .mir, .ll and .bc files under DIR by how llc fails on them, reduces the\n"
    "smallest of each group, and writes OUTDIR/summary.json and OUTDIR/index.html. Without\n"
    "a command, each file's first llc RUN line gives the flags. With a compiler, the\n"
    "inputs are source files or clang's crash scripts. Running again does only what is new\n"
    "or unfinished.\n";

static const char EPILOGUE[] =
    "Exit status: 0 done; 1 an error, or work left to do; 3 a new bug, with --fail-on-new;\n"
    "128+N after signal N.\n";

static bool parse_step(const char *text, Step *step) {
  static const char *const NAMES[] = {[STEP_CLASSIFY] = "classify",
                                      [STEP_LIST] = "list",
                                      [STEP_REDUCE] = "reduce",
                                      [STEP_MERGE] = "merge"};
  for (Step known = STEP_CLASSIFY; known <= STEP_MERGE; known++)
    if (g_str_equal(text, NAMES[known]))
      *step = known;
  return *step != STEP_ALL;
}

static bool parse_shard(const char *text, Shard *shard) {
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  guint64 number, count;
  if (g_strv_length(parts) != 2 ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT32, &count, NULL) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &number, NULL))
    return false;
  *shard = (Shard){.index = number - 1, .count = count};
  return true;
}

// Finishes `request`. Returns what is wrong with the command line, or NULL.
static const char *complete(TriageRequest *request, const Arguments *arguments, const char *step,
                            const char *shard) {
  TriageConfig *config = &request->config;
  if (arguments->operand_count != 1)
    return "triage takes one folder of inputs";
  if (!config->output)
    return "triage needs a folder for its results: -o OUTDIR";
  if (step && !parse_step(step, &request->step))
    return "--step is classify, list, reduce or merge";
  if (shard && !parse_shard(shard, &request->shard))
    return "--shard is I/N, with I from 1 to N";
  if (shard && request->step != STEP_CLASSIFY && request->step != STEP_REDUCE)
    return "--shard goes with --step=classify or --step=reduce";
  if (request->bucket && (request->step != STEP_REDUCE || shard))
    return "--bucket goes with --step=reduce, in place of --shard";
  if (arguments->command && config->llc && !front_is_compiler(arguments->command))
    return "--llc is for RUN lines or a compiler; this command names its own llc";
  for (const char *const *note = request->notes; note && *note; note++)
    if (strcspn(*note, "=") != DIGEST_LENGTH || !(*note)[DIGEST_LENGTH])
      return "--note is a bucket's id, then \"=\" and the text";
  config->folder = arguments->operands[0];
  config->command = arguments->command;
  return NULL;
}

// A CI job must not pass because of a mistake in its command, or a step that did not run.
static bool check_finished(const Summary *summary, Step step, GError **error) {
  const Triage *triage = summary->triage;
  if (triage->input_count && summary->counts[RESULT_UNREADABLE] == triage->input_count) {
    g_autofree char *name = g_strescape(triage->inputs[0].name, NULL);
    return fail(error, ERROR_USAGE, "no input could be compiled; the first is %s: %s", name,
                triage->inputs[0].result.reason);
  }
  if (step == STEP_MERGE && (summary->counts[RESULT_PENDING] || summary->pending_buckets))
    return fail(error, ERROR_USAGE,
                "the summary is incomplete: %zu inputs are not classified and %zu buckets not "
                "reduced with this llc, command and options",
                summary->counts[RESULT_PENDING], summary->pending_buckets);
  return true;
}

static void add_notes(Summary *summary, const TriageRequest *request, const char *summary_path) {
  g_autoptr(Known) replaced = known_read(summary_path, NULL);
  if (replaced)
    summary_keep_notes(summary, replaced);
  for (const char *const *note = request->notes; note && *note; note++) {
    g_autofree char *id = g_strndup(*note, DIGEST_LENGTH);
    if (!summary_set_note(summary, id, *note + DIGEST_LENGTH + 1))
      console_note(NOTE_WARNING, "no bug has the id %s, so its note is left out", id);
  }
}

static int merge(Triage *triage, const TriageRequest *request, GError **error) {
  g_autoptr(Summary) summary = summary_gather(triage, error);
  if (!summary)
    return STATUS_FAILED;
  g_autofree char *page_path = triage_path(triage, "index.html");
  g_autofree char *summary_path = triage_path(triage, "summary.json");
  add_notes(summary, request, summary_path);
  g_autoptr(GBytes) page = page_render(summary);
  g_autoptr(json_t) object = summary_store(summary);
  if (!file_replace(page_path, page, error) || !stored_write(summary_path, object, error))
    return STATUS_FAILED;
  triage_table_print(summary);
  console_print("see %s", page_path);
  if (!check_finished(summary, request->step, error))
    return STATUS_FAILED;
  const size_t news = summary->states[BUG_NEW] + summary->states[BUG_BACK];
  return request->fail_on_new && news > 0 ? STATUS_NEW_BUCKETS : STATUS_DONE;
}

// Lists or reduces the buckets that the request selects.
static bool visit_buckets(Triage *triage, const TriageRequest *request, GError **error) {
  g_autoptr(GPtrArray) buckets = buckets_load(triage, error);
  if (!buckets)
    return false;
  bool found = false;
  for (size_t i = 0; i < buckets->len; i++) {
    Bucket *bucket = buckets->pdata[i];
    const char *id = bucket_failure(bucket)->id.text;
    if (request->bucket ? !g_str_equal(id, request->bucket) : !shard_holds(request->shard, id))
      continue;
    found = true;
    if (request->step == STEP_LIST)
      (void)puts(id);
    else if (!bucket_reduce(triage, bucket, error))
      return false;
  }
  if (request->bucket && !found)
    return fail(error, ERROR_USAGE, "no input is in bucket %s with this llc and command",
                request->bucket);
  return fflush(stdout) == 0 || fail(error, ERROR_SYSTEM, "cannot write to standard output");
}

static int run(const TriageRequest *request, GError **error) {
  // Read first: a mistake shows at once, and the file may be the one that this run replaces.
  g_autoptr(Known) known = request->known ? known_read(request->known, error) : NULL;
  if (request->known && !known)
    return STATUS_FAILED;
  TriageConfig config = request->config;
  config.known = known;
  g_autoptr(Triage) triage = triage_new(&config, error);
  const Step step = request->step;
  if (!triage)
    return STATUS_FAILED;
  if ((step == STEP_ALL || step == STEP_CLASSIFY) &&
      !triage_classify(triage, request->shard, error))
    return STATUS_FAILED;
  if (step != STEP_CLASSIFY && step != STEP_MERGE && !visit_buckets(triage, request, error))
    return STATUS_FAILED;
  return step == STEP_ALL || step == STEP_MERGE ? merge(triage, request, error) : STATUS_DONE;
}

static int run_until_signalled(TriageRequest *request) {
  g_autoptr(GError) error = NULL;
  g_autoptr(Stop) stop = stop_new(&error);
  if (!stop)
    return console_fail(error);
  request->config.context.stop = stop;
  signals_stop(stop);
  const int status = run(request, &error);
  signals_detach();
  return error ? console_fail(error) : status;
}

int triage_command(int argc, char **argv) {
  TriageRequest request = {.config = {.per_bucket = DEFAULT_PER_BUCKET,
                                      .time_limit = DEFAULT_TIME_LIMIT,
                                      .progress = console_progress},
                           .shard = {.count = 1}};
  TriageConfig *config = &request.config;
  Context *context = &config->context;
  const char *step = NULL, *shard = NULL;
  bool quiet = false, verbose = false;
  const Option options[] = {
      {"o", OPTION_TEXT, &config->output, "OUTDIR", "the folder for results"},
      {"llc", OPTION_TEXT, &config->llc, "PATH", "the llc for RUN lines (default: $LLC, or llc)"},
      {"j", OPTION_COUNT, &context->jobs, "N", "runs at once (default: one per core)"},
      {"timeout", OPTION_SECONDS, &context->timeout, "SECONDS",
       "a longer run is a hang (default: 10)"},
      {"memory-limit", OPTION_BYTES, &context->memory_limit, "BYTES", "per run, such as 4G"},
      {"repeat", OPTION_COUNT, &config->repeat, "N", "run every failing input N times"},
      {"no-warm", OPTION_FLAG, &context->no_warm, NULL, "start llc afresh for each run"},
      {"quiet", OPTION_FLAG, &quiet, NULL, "print only warnings and errors"},
      {"verbose", OPTION_FLAG, &verbose, NULL, "print what each reduction has to say"},
      {NULL, OPTION_HEADING, NULL, NULL, "Reducing"},
      {"per-bucket", OPTION_COUNT, &config->per_bucket, "N", "inputs to reduce (default: 3)"},
      {"time-limit", OPTION_SECONDS, &config->time_limit, "SECONDS",
       "per reduction (default: 60; 0: none)"},
      {"narrow", OPTION_FLAG, &config->narrow, NULL, "also shorten the command for MIR inputs"},
      {NULL, OPTION_HEADING, NULL, NULL, "Miscompiles"},
      {"run", OPTION_FLAG, &config->run, NULL,
       "the inputs are programs: run them, and reduce the wrong ones"},
      {"runner", OPTION_TEXT, &config->runner, "SCRIPT", "links and runs object files"},
      {NULL, OPTION_HEADING, NULL, NULL, "Comparing"},
      {"known", OPTION_TEXT, &request.known, "FILE",
       "an earlier summary.json, whose bugs are followed"},
      {"fail-on-new", OPTION_FLAG, &request.fail_on_new, NULL, "exit 3 if a bug is new or back"},
      {"note", OPTION_LIST, &request.notes, "ID=TEXT", "give a bug a note, which is carried on"},
      {NULL, OPTION_HEADING, NULL, NULL, "Many machines"},
      {"step", OPTION_TEXT, &step, "STEP", "only classify, list, reduce or merge"},
      {"shard", OPTION_TEXT, &shard, "I/N", "classify or reduce only part I of N"},
      {"bucket", OPTION_TEXT, &request.bucket, "ID", "reduce only this bucket"},
  };
  const Syntax syntax = {.usage = USAGE,
                         .options = options,
                         .option_count = G_N_ELEMENTS(options),
                         .epilogue = EPILOGUE,
                         .takes_command = true};
  g_autoptr(Arguments) arguments = arguments_parse(&syntax, argc, argv);
  context->notes = console_open(quiet, verbose);
  const char *mistake = complete(&request, arguments, step, shard);
  return mistake ? console_usage("%s", mistake) : run_until_signalled(&request);
}
