#include "cli/signals.h"

#include <signal.h>

static volatile sig_atomic_t caught;
static void (*volatile stop_handler)(void *data);
static void *volatile stop_data;

static void on_signal(int signal) {
  if (!caught)
    caught = signal;
  void (*handler)(void *data) = stop_handler;
  if (handler)
    handler(stop_data);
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

void signals_call(void (*handler)(void *data), void *data) {
  static const int stopping[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
  stop_data = data;
  stop_handler = handler;
  for (size_t i = 0; i < G_N_ELEMENTS(stopping); i++)
    install(stopping[i], on_signal);
  // A write past `ulimit -f` then fails like one to a full disk. Children would inherit SIG_IGN.
  install(SIGXFSZ, do_nothing);
}

static void request_stop(void *stop) {
  stop_request(stop);
}

void signals_stop(Stop *stop) {
  signals_call(request_stop, stop);
}

void signals_detach(void) {
  stop_handler = NULL;
}

int signals_caught(void) {
  return caught;
}
