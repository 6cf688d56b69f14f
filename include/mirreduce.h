// libmirreduce: reduces LLVM IR and Machine IR while a test keeps accepting it.
//
// Make a reducer, give it an input and one kind of test, run it and read the result. Setters copy
// what they are given. A list is an array of strings that ends in NULL. What a getter returns
// belongs to the reducer, until it runs again or is freed. The library neither prints nor installs
// signal handlers. One thread at a time may use a reducer, except for mir_reduce_stop().
#ifndef MIRREDUCE_H
#define MIRREDUCE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MirReduce MirReduce;

typedef enum {
  MIR_REDUCE_DONE,            // reduced, already minimal, or out of time
  MIR_REDUCE_FAILED,          // bad settings, bad input or a system error
  MIR_REDUCE_NOT_INTERESTING, // the test does not accept the input
  MIR_REDUCE_STOPPED,         // by mir_reduce_stop()
} MirReduceStatus;

// Returns true to keep the candidate, whose text is valid during the call.
typedef bool (*MirReduceTest)(const char *text, size_t size, void *data);
// Gets one message, with no newline after it.
typedef void (*MirReduceLog)(const char *message, bool is_warning, void *data);

const char *mir_reduce_version(void);

// NULL if the process has no file descriptor left.
MirReduce *mir_reduce_new(void);
void mir_reduce_free(MirReduce *reducer);

// MIR, IR or bitcode. `name` stands for it in messages.
void mir_reduce_set_input(MirReduce *reducer, const char *name, const char *text, size_t size);

// The test; each of these replaces the one before.
// Keeps the failure that `command` shows. The candidate's path replaces "@@", or else is appended.
void mir_reduce_set_command(MirReduce *reducer, const char *const *command);
// Keeps what makes `script` exit 0. It gets `arguments`, which may be NULL, then the path.
void mir_reduce_set_script(MirReduce *reducer, const char *script, const char *const *arguments);
// Keeps what `test` accepts. It is called from mir_reduce_run(), in the same thread.
void mir_reduce_set_callback(MirReduce *reducer, MirReduceTest test, void *data);

// With a command: another that must succeed on every candidate. If both succeed on the input, their
// instructions must differ. NULL, the default, is none.
void mir_reduce_set_reference(MirReduce *reducer, const char *const *command);
// With a command: PCRE2 patterns that its output must and must not match. Either may be NULL.
void mir_reduce_set_patterns(MirReduce *reducer, const char *const *match,
                             const char *const *no_match);
// The llc that verifies candidates, and its target flags. Either may be NULL.
void mir_reduce_set_verifier(MirReduce *reducer, const char *llc, const char *const *arguments);
// A file to replace atomically at each improvement. By default, and with NULL, there is none.
void mir_reduce_set_output(MirReduce *reducer, const char *path);
// How many tests run at once. 0, the default, is one per core.
void mir_reduce_set_jobs(MirReduce *reducer, size_t jobs);
// Seconds for one test (0: fitted to the input) and for the whole run (0: no limit).
void mir_reduce_set_time_limits(MirReduce *reducer, double per_test, double overall);
void mir_reduce_set_log(MirReduce *reducer, MirReduceLog log, void *data);

MirReduceStatus mir_reduce_run(MirReduce *reducer);
// Ends the run under way, and every later one. Safe in a signal handler and from another thread.
void mir_reduce_stop(MirReduce *reducer);

// The best result, also after a run that ended early; NULL if there is none. A NUL that `size` does
// not count follows it. `size` may be NULL. The result of IR is IR if the output's name ends in
// ".ll", or if there is neither an output nor a command. Otherwise it is MIR.
const char *mir_reduce_result(const MirReduce *reducer, size_t *size);
// The same for the reduced IR; NULL if the input was MIR.
const char *mir_reduce_result_ir(const MirReduce *reducer, size_t *size);
// The command that fails on the result, which for IR is not the one given. NULL if there is none.
const char *const *mir_reduce_result_command(const MirReduce *reducer);
// Why the run did not end with MIR_REDUCE_DONE; otherwise NULL.
const char *mir_reduce_error(const MirReduce *reducer);

#ifdef __cplusplus
}
#endif

#endif
