#include "report/observe.h"

#include "base/error.h"

void observation_clear(Observation *observation) {
  response_unref(observation->response);
  g_free(observation->out);
  g_free(observation->err);
}

const Reproducer *reproducer_for(const Reproduction *reproduction, const char *path) {
  bool is_ir = is_ir_name(path) || !reproduction->mir.text;
  return is_ir && reproduction->ir.text ? &reproduction->ir : &reproduction->mir;
}

char *printable(const char *bytes, size_t size) {
  GString *text = g_string_new(NULL);
  for (const char *end = bytes + size; bytes < end;) {
    gunichar character = g_utf8_get_char_validated(bytes, end - bytes);
    bool is_text = *bytes == '\t' || *bytes == '\n' ||
                   (g_unichar_validate(character) && !g_unichar_iscntrl(character));
    const char *next = is_text ? g_utf8_next_char(bytes) : bytes + 1;
    // FileCheck reads "\r\n" as "\n".
    if (*bytes != '\r' || next == end || *next != '\n')
      g_string_append_len(text, is_text ? bytes : BYTE_MARK, next - bytes);
    bytes = next;
  }
  return g_string_free(text, false);
}

char *presentable(const char *bytes, size_t size) {
  g_autofree char *text = printable(bytes, size);
  return with_input_name(text, INPUT_MARK);
}

static bool take(Observation *observation, Response *response) {
  const Run *run = response ? response->run : NULL;
  if (run)
    *observation =
        (Observation){response, response->signature, presentable(run->out->str, run->out->len),
                      presentable(run->err->str, run->err->len)};
  return response != NULL;
}

static Request request_for(const Reproduction *reproduction, const Reproducer *reproducer) {
  Setup setup = criterion_setup(reproduction->criterion, &reproducer->commands, reproducer->file);
  Request request = criterion_request(reproduction->criterion, &setup, reproducer->text);
  request.start = START_COLD;
  return request;
}

bool observe(const Reproduction *reproduction, const Reproducer *reproducer,
             Observation *observation, GError **error) {
  Criterion *criterion = reproduction->criterion;
  Request request = request_for(reproduction, reproducer);
  request.insists = true;
  g_autoptr(Response) response = runner_run(criterion_runner(criterion), &request, error);
  if (!response || criterion_accepts(criterion, response))
    return take(observation, g_steal_pointer(&response));
  return fail(error, ERROR_UNCONFIRMED,
              "the result no longer shows the failure, so no test or report is written of it");
}

bool observe_trace(const Reproduction *reproduction, const Reproducer *reproducer,
                   Observation *observation, GError **error) {
  Runner *runner = criterion_runner(reproduction->criterion);
  const Signature *kept = observation->signature;
  if (kept->outcome != OUTCOME_SIGNAL || runner_is_late(runner))
    return true;
  Request request = request_for(reproduction, reproducer);
  request.purpose = PURPOSE_CHECK;
  request.symbolised = true;
  request.accepts = NULL;
  g_autoptr(Response) traced = runner_run(runner, &request, error);
  if (traced && traced->signature->outcome == kept->outcome &&
      traced->signature->code == kept->code) {
    g_free(observation->err);
    observation->err = presentable(traced->run->err->str, traced->run->err->len);
  }
  return traced != NULL;
}

bool observe_reference(const Reproduction *reproduction, const Reproducer *reproducer,
                       Observation *observation, GError **error) {
  Criterion *criterion = reproduction->criterion;
  Setup setup = criterion_setup(criterion, &reproducer->commands, reproducer->file);
  g_autoptr(GBytes) text = setup_reference_text(&setup, reproducer->text);
  Request request = criterion_reference_request(criterion, &setup, text);
  request.start = START_COLD;
  return take(observation, runner_run(criterion_runner(criterion), &request, error));
}
