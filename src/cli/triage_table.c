#include "cli/triage_table.h"

#include "base/rule.h"
#include "cli/console.h"

// The page and the summary have them all.
enum { MOST_LISTED = 10 };

// Names, notes and messages come from files, and must not steer the terminal.
G_GNUC_PRINTF(1, 2) static void print(const char *format, ...) {
  static Rule control = {.source = "\\p{Cc}"};
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *plain = rule_replace(&control, text, " ");
  console_print("%s", plain);
}

static void print_row(const Summary *summary, const char *const cells[6]) {
  if (summary->triage->config.known)
    print("%-16s %7s %13s  %-9s %-10s  %s", cells[0], cells[1], cells[2], cells[3], cells[4],
          cells[5]);
  else
    print("%-16s %7s %13s  %s", cells[0], cells[1], cells[2], cells[5]);
}

static void print_bug(const Summary *summary, const Bug *bug, const char *inputs,
                      const char *size) {
  const Failure *failure = bug_failure(bug);
  g_autoptr(GString) text = g_string_new(NULL);
  if (failure->target)
    g_string_append_printf(text, "%s: ", failure->target);
  if (failure->pass)
    g_string_append_printf(text, "%s: ", failure->pass);
  g_string_append(text, failure->message);
  print_row(summary, WORDS(failure->id.text, inputs, size, bug_state_name(bug->state),
                           bug->first_seen ? bug->first_seen : "-", text->str));
  if (bug->became)
    print("  became %s: %s", bug->became->id.text, bug->became->signature);
  if (bug->reason)
    print("  %s", bug->reason);
  if (bug->note && *bug->note)
    print("  note: %s", bug->note);
}

static char *describe_size(const Input *best) {
  if (!input_is_reduced(best))
    return g_strdup("not reduced");
  const size_t after = best->attempt->after.instructions;
  return best->witness ? g_strdup_printf("%zu", after)
                       : g_strdup_printf("%zu -> %zu", best->attempt->before.instructions, after);
}

static void print_bugs(const Summary *summary) {
  if (summary->buckets->len + summary->unchecked->len + summary->gone->len > 0)
    print_row(summary, WORDS("bucket", "inputs", "instructions", "state", "first seen", "failure"));
  for (size_t i = 0; i < summary->buckets->len; i++) {
    const Bucket *bucket = summary->buckets->pdata[i];
    g_autofree char *inputs = g_strdup_printf("%u", bucket->inputs->len);
    g_autofree char *size = describe_size(bucket_best(bucket)->input);
    print_bug(summary, bucket->bug, inputs, size);
  }
  for (size_t i = 0; i < summary->unchecked->len; i++)
    print_bug(summary, summary->unchecked->pdata[i], "", "");
  for (size_t i = 0; i < summary->gone->len; i++)
    print_bug(summary, summary->gone->pdata[i], "", "");
}

static void print_inputs(const Summary *summary) {
  if (summary->changes->len > 0)
    print("inputs that changed their outcome: %u", summary->changes->len);
  for (size_t i = 0; i < MIN(summary->changes->len, MOST_LISTED); i++) {
    const Change *change = &g_array_index(summary->changes, Change, i);
    print("  %s: %s -> %s", change->input->name, change->before, change->after);
  }
  if (summary->changes->len > MOST_LISTED)
    print("  and %u more", summary->changes->len - MOST_LISTED);
  for (size_t i = 0; i < MIN(summary->reasons->len, MOST_LISTED); i++) {
    const Reason *reason = &g_array_index(summary->reasons, Reason, i);
    print("%zu %s: %s", reason->count, result_status_name(reason->status), reason->text);
  }
  if (summary->reasons->len > MOST_LISTED)
    print("and %u more reasons", summary->reasons->len - MOST_LISTED);
}

static void print_counts(const Summary *summary) {
  g_autoptr(GString) line = g_string_new(NULL);
  g_string_printf(line, "buckets: %u", summary->buckets->len);
  for (BugState state = BUG_NEW; summary->triage->config.known && state <= BUG_CHANGED; state++)
    g_string_append_printf(line, "%s %zu %s", state == BUG_NEW ? "; bugs:" : ",",
                           summary->states[state], bug_state_name(state));
  g_string_append_printf(line, "; free finds: %u; inputs", summary->finds->len);
  for (ResultStatus status = RESULT_FAILING; status < RESULT_STATUS_COUNT; status++)
    if (summary_shows_count(summary, status))
      g_string_append_printf(line, "%s %zu %s", status == RESULT_FAILING ? ":" : ",",
                             summary->counts[status], result_status_name(status));
  print("%s", line->str);
}

void triage_table_print(const Summary *summary) {
  print_bugs(summary);
  print_inputs(summary);
  print_counts(summary);
}
