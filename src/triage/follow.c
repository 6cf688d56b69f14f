// A bucket is an earlier bug by the first of these that holds:
//
// 1. It has the bug's id, or the bug's witness is in it and fails for the same reason as before.
// 2. An input of the bug is in it, unchanged, and fails for the same reason on the same target.
// 3. Nothing shows the bug today, and the bucket's signature is much like the bug's.
//
// The last two are weaker, so they give no bug a bucket that another has by the first.
#include "triage/follow.h"

#include "triage/carry.h"
#include "triage/publish.h"
#include "triage/target.h"

typedef struct {
  const Triage *triage;
  GPtrArray *buckets;
  GHashTable *by_id;   // from the id of each of today's failures to its Bucket
  GHashTable *claimed; // the buckets that rule 1 gave to a bug
} Following;

static void join(Bucket *bucket, const Bug *bug) {
  if (bucket && !g_ptr_array_find(bucket->bug->earlier, bug, NULL))
    g_ptr_array_add(bucket->bug->earlier, (void *)bug);
}

static Bucket *bucket_of(const Following *following, const Failure *failure) {
  return g_hash_table_lookup(following->by_id, failure->id.text);
}

// Whether a witness's result says anything of its bug.
static bool has_verdict(const Result *result) {
  return result->status == RESULT_PASSING || result->status == RESULT_FAILING;
}

// The failure of the witness today, if that is still its bug.
static const Failure *still_shown(const Triage *triage, const Witness *witness) {
  const Failure *today = carried_input(triage, witness)->result.failure;
  return today && failure_has_same_reason(witness->failure, today) ? today : NULL;
}

static void follow_witnesses(const Following *following, const Bug *bug) {
  for (size_t i = 0; i < bug->failures->len; i++)
    join(bucket_of(following, bug->failures->pdata[i]), bug);
  for (size_t i = 0; i < bug->witnesses->len; i++) {
    const Failure *today = still_shown(following->triage, bug->witnesses->pdata[i]);
    if (today)
      join(bucket_of(following, today), bug);
  }
}

const Earlier *input_earlier(const Triage *triage, const Input *input) {
  g_autofree char *name = stored_name(input->name);
  const Known *known = triage->config.known;
  const Earlier *earlier = known ? g_hash_table_lookup(known->inputs, name) : NULL;
  return earlier && (!*earlier->digest.text || digest_equal(&earlier->digest, &input->digest))
             ? earlier
             : NULL;
}

// A bucket of version 1 could hold several targets, unless the command named one for all inputs.
static bool may_be_for_target(const Triage *triage, const Earlier *earlier, const Failure *then,
                              const Failure *today) {
  if (failure_targets_agree(then, today))
    return true;
  g_auto(GStrv) words = triage_words(triage);
  g_autoptr(Command) command = command_parse(as_words(words));
  const bool is_version_1 = !*earlier->digest.text;
  return is_version_1 && !target_of(command, NULL);
}

static void follow_inputs(const Following *following, Bucket *bucket) {
  for (size_t i = 0; i < bucket->inputs->len; i++) {
    const Input *input = bucket->inputs->pdata[i];
    const Earlier *earlier = input_earlier(following->triage, input);
    // A program can hold several miscompiles, and nothing says whether this is the same one.
    const Bug *bug = earlier && !failure_is_wrong_code(input->result.failure) ? earlier->bug : NULL;
    for (size_t j = 0; bug && j < bug->failures->len; j++) {
      const Failure *then = bug->failures->pdata[j];
      if (failure_has_same_reason(then, input->result.failure) &&
          may_be_for_target(following->triage, earlier, then, input->result.failure))
        join(bucket, bug);
    }
  }
}

static void follow_signature(const Following *following, const Bug *bug, const Failure *failure) {
  // Where its id is still there, the bug has not moved to another line or address.
  Match match = bucket_of(following, failure) ? MATCH_SAME_BUILD : MATCH_ANY_BUILD;
  for (size_t i = 0; i < bug->witnesses->len; i++) {
    const Witness *witness = bug->witnesses->pdata[i];
    const Input *input = carried_input(following->triage, witness);
    if (!digest_equal(&witness->failure->id, &failure->id))
      continue;
    // The first release had one id for several of today's, so one witness cannot speak for all.
    if (still_shown(following->triage, witness) && !failure_is_coarse(failure))
      return;
    // The witness no longer shows it, so a crash at a nearby line is most likely another bug.
    if (has_verdict(&input->result))
      match = MATCH_SAME_BUILD;
  }
  for (size_t i = 0; i < following->buckets->len; i++) {
    Bucket *bucket = following->buckets->pdata[i];
    if (!g_hash_table_contains(following->claimed, bucket) &&
        bucket_matches(bucket, failure, match))
      join(bucket, bug);
  }
}

static Bucket *bucket_with_inputs_of(const GPtrArray *buckets, const Bucket *alone) {
  for (size_t i = 0; i < buckets->len; i++) {
    Bucket *bucket = buckets->pdata[i];
    if (bucket->inputs->len > 0 &&
        bucket_failure(bucket)->target == bucket_failure(alone)->target &&
        g_ptr_array_find(bucket->bug->earlier, alone->bug->earlier->pdata[0], NULL))
      return bucket;
  }
  return NULL;
}

// A witness has a shorter command than the inputs, or llc where they have clang. It may then show
// their bug under another id, in a bucket of its own.
static void reunite(GPtrArray *buckets) {
  for (guint i = buckets->len; i-- > 0;) {
    Bucket *alone = buckets->pdata[i];
    Bucket *home = alone->inputs->len == 0 && alone->bug->earlier->len > 0
                       ? bucket_with_inputs_of(buckets, alone)
                       : NULL;
    if (!home)
      continue;
    for (size_t j = 0; j < alone->bug->earlier->len; j++)
      join(home, alone->bug->earlier->pdata[j]);
    bucket_take_in(home, alone);
    g_ptr_array_remove_index(buckets, i);
  }
}

void buckets_follow(const Triage *triage, GPtrArray *buckets) {
  const GPtrArray *bugs = triage->config.known->bugs;
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
  const Following following = {triage, buckets, by_id, claimed};
  for (size_t i = 0; i < buckets->len; i++) {
    Bucket *bucket = buckets->pdata[i];
    for (size_t j = 0; j < bucket->bug->failures->len; j++)
      g_hash_table_insert(by_id, ((Failure *)bucket->bug->failures->pdata[j])->id.text, bucket);
  }
  for (size_t i = 0; i < bugs->len; i++)
    follow_witnesses(&following, bugs->pdata[i]);
  for (size_t i = 0; i < buckets->len; i++) {
    Bucket *bucket = buckets->pdata[i];
    if (bucket->bug->earlier->len > 0)
      g_hash_table_add(claimed, bucket);
    else
      follow_inputs(&following, bucket);
  }
  for (size_t i = 0; i < bugs->len; i++) {
    const Bug *bug = bugs->pdata[i];
    for (size_t j = 0; j < bug->failures->len; j++)
      follow_signature(&following, bug, bug->failures->pdata[j]);
  }
  reunite(buckets);
}

static void add_note(Bug *bug, const char *note) {
  if (!note || (bug->note && strstr(bug->note, note)))
    return;
  g_autofree char *before = bug->note;
  bug->note = before ? g_strjoin("; ", before, note, NULL) : g_strdup(note);
}

void bug_inherit(Bug *bug, const char *today) {
  bug->state = bug->earlier->len > 0 ? BUG_OPEN : BUG_NEW;
  const char *first_seen = today;
  for (size_t i = 0; i < bug->earlier->len; i++) {
    const Bug *earlier = bug->earlier->pdata[i];
    if (bug_is_closed(earlier))
      bug->state = BUG_BACK;
    if (g_strcmp0(earlier->first_seen, first_seen) < 0)
      first_seen = earlier->first_seen;
    add_note(bug, earlier->note);
  }
  bug->first_seen = g_strdup(first_seen);
}

static char *why_unchecked(const Result *result) {
  if (result->status == RESULT_UNREADABLE)
    return g_strconcat("its reproducer cannot tell: ", result->reason, NULL);
  return g_strdup_printf("its reproducer is %s%s%s", result_status_name(result->status),
                         result->reason ? ": " : "", result->reason ? result->reason : "");
}

static bool has_target(const Bucket *bucket, const char *target) {
  for (size_t i = 0; i < bucket->published->len; i++)
    if (((const Published *)bucket->published->pdata[i])->input->result.target == target)
      return true;
  return false;
}

void bucket_keep_unchecked(const Triage *triage, Bucket *bucket) {
  for (size_t i = 0; i < bucket->bug->earlier->len; i++) {
    const Bug *bug = bucket->bug->earlier->pdata[i];
    for (size_t j = 0; j < bug->witnesses->len; j++) {
      const Witness *old = bug->witnesses->pdata[j];
      g_autoptr(Command) command = command_parse(as_words(old->command));
      const char *target = target_of(command, old->text);
      if (!has_verdict(&carried_input(triage, old)->result) && target &&
          !bucket_failure(bucket)->target && !has_target(bucket, target))
        g_ptr_array_add(bucket->bug->witnesses,
                        witness_new(old->failure, as_words(old->command), old->text, old->suffix));
    }
  }
}

void bug_settle(const Triage *triage, Bug *bug, const char *today) {
  const Failure *became = NULL;
  if (bug->witnesses->len == 0)
    bug->reason = g_strdup("the earlier summary has no reproducer for it");
  for (size_t i = 0; i < bug->witnesses->len && !bug->reason; i++) {
    const Result *result = &carried_input(triage, bug->witnesses->pdata[i])->result;
    bug->reason = has_verdict(result) ? NULL : why_unchecked(result);
    became = became ? became : result->failure;
  }
  bug->state = bug->reason ? BUG_UNCHECKED : became ? BUG_CHANGED : BUG_FIXED;
  if (bug->state == BUG_CHANGED)
    bug->became = became;
  if (bug_is_closed(bug))
    bug->closed_on = g_strdup(today);
}
