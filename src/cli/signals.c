#include "cli/signals.h"

#include <signal.h>

static volatile sig_atomic_t caught;
static Stop *volatile to_stop;

static void on_signal(int signal) {
  if (!caught)
    caught = signal;
  Stop *stop = to_stop;
  if (stop)
    stop_request(stop);
}

static void do_nothing(G_GNUC_UNUSED int signal) {}

static void install(int signal, void (*function)(int)) {
  struct sigaction action;
  if (sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
    return;
  action = (struct sigaction){.sa_handler = function, .sa_flags = SA_RESTART};
  sigfillset(&action.sa_mask);
  sigaction(signal, &action, NULL);
}

void signals_stop(Stop *stop) {
  static const int stopping[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
  to_stop = stop;
  for (size_t i = 0; i < G_N_ELEMENTS(stopping); i++)
    install(stopping[i], on_signal);
  // A write past `ulimit -f` then fails like one to a full disk. Children would inherit SIG_IGN.
  install(SIGXFSZ, do_nothing);
}

void signals_detach(void) {
  to_stop = NULL;
}

int signals_caught(void) {
  return caught;
}
