#include "reduce/speculate.h"

// How many steps for each worker may wait behind one that is slow.
enum { LOOKAHEAD = 8 };

typedef struct {
  Step *step;
  Trial *trial;
  bool followed; // the rest of the chain, or its end, was made on the guess below
  bool guess;
} Link;

typedef struct {
  const Search *search;
  Oracle *oracle;
  GQueue links;
} Chain;

static void link_free(const Chain *chain, Link *link) {
  trial_free(link->trial);
  chain->search->free(link->step);
  g_free(link);
}

static void append(Chain *chain, Step *step) {
  if (!step)
    return;
  Link *link = g_new0(Link, 1);
  link->step = step;
  link->trial = oracle_start(chain->oracle, step->text, step->margin);
  g_queue_push_tail(&chain->links, link);
}

static bool is_decided(const Link *link) {
  return trial_verdict(link->trial) != VERDICT_PENDING;
}

static bool is_accepted(const Link *link) {
  return trial_verdict(link->trial) == VERDICT_INTERESTING;
}

static void cut_after_wrong_guess(Chain *chain) {
  for (GList *node = chain->links.head; node; node = node->next) {
    Link *link = node->data;
    if (!link->followed || !is_decided(link) || is_accepted(link) == link->guess)
      continue;
    while (node->next)
      link_free(chain, g_queue_pop_tail(&chain->links));
    link->followed = false;
  }
}

static bool extend(Chain *chain) {
  Link *last = g_queue_peek_tail(&chain->links);
  size_t jobs = oracle_jobs(chain->oracle);
  if (last->followed || oracle_is_busy(chain->oracle) || chain->links.length >= LOOKAHEAD * jobs)
    return false;
  last->followed = true;
  // A wrong guess wastes all the rest of a batch, and most steps are rejected.
  last->guess =
      is_decided(last) ? is_accepted(last) : last->step->likely && !oracle_batches(chain->oracle);
  append(chain, chain->search->follow(last->step, last->guess, chain->search->data));
  return true;
}

static bool run(Chain *chain, GError **error) {
  const Search *search = chain->search;
  append(chain, search->follow(NULL, false, search->data));
  while (chain->links.length > 0 &&
         (!search->deadline || g_get_monotonic_time() < search->deadline)) {
    cut_after_wrong_guess(chain);
    // Workers are fed before a result is saved.
    if (extend(chain))
      continue;
    Link *first = g_queue_peek_head(&chain->links);
    if (!is_decided(first)) {
      if (!oracle_wait(chain->oracle, error))
        return false;
    } else if (search->commit(first->step, first->trial, search->data, error)) {
      link_free(chain, g_queue_pop_head(&chain->links));
    } else {
      return false;
    }
  }
  return true;
}

bool speculate(const Search *search, Oracle *oracle, GError **error) {
  Chain chain = {search, oracle, G_QUEUE_INIT};
  bool finished = run(&chain, error);
  while (chain.links.length > 0)
    link_free(&chain, g_queue_pop_tail(&chain.links));
  return finished;
}
