#include "report/doubt.h"

#include "base/rule.h"
#include "oracle/criterion.h"

// llc compiles a call of an unknown intrinsic as that of any other function.
char *ignored_by(const Run *run) {
  static Rule feature = {.source = "'([\\w.+-]+)' is not a recognized (?:feature|processor)"};
  static Rule intrinsic = {.source = "(?m)^\\t[^.\\n].*?(?<![\\w.])_?(llvm\\.[a-z][\\w.]+)"};
  g_autofree char *name = rule_capture(&feature, run->err->str);
  if (!name)
    name = rule_capture(&intrinsic, run->out->str);
  if (name)
    return g_strdup_printf("`%s`", name);
  return run_dropped_debug_info(run) ? g_strdup("this form of debug info") : NULL;
}

static const Safeguard SAFEGUARDS[] = {
    {"AddressSanitizer", "asan", "(?:Address|Leak)Sanitizer: ", "AddressSanitizer"},
    {"MemorySanitizer", "msan", "MemorySanitizer: ", "MemorySanitizer"},
    {"ThreadSanitizer", "tsan", "ThreadSanitizer: ", "ThreadSanitizer"},
    // A build that has another sanitizer too names only that one.
    {"UndefinedBehaviorSanitizer", "ubsan", "UndefinedBehaviorSanitizer: ", "Sanitizer"},
    // A few of LLVM's fatal errors are compiled in only together with its assertions.
    {"assertions", "asserts",
     "^(?:Assertion |UNREACHABLE)|: (?:instruction is not legal|VReg has no regclass"
     "|VReg's low-level type|inserting blocks is not|Use not jointly dominated"
     "|Invalid global physical register|(?:Uncolored|Multicolor) BB)",
     "with assertions|\\+assertions"},
};

const Safeguard *safeguard_behind(const char *message) {
  for (size_t i = 0; message && i < G_N_ELEMENTS(SAFEGUARDS); i++)
    if (g_regex_match_simple(SAFEGUARDS[i].in_failure, message, G_REGEX_RAW, 0))
      return &SAFEGUARDS[i];
  return NULL;
}

bool safeguard_is_in(Runner *runner, const Safeguard *safeguard, const Command *command) {
  g_autoptr(Command) program = command_copy(command);
  g_array_set_size(program->arguments, 0);
  g_auto(GStrv) program_words = command_words(program);
  g_auto(GStrv) version = words_join(as_words(program_words), WORDS("--version"));
  // With these, a sanitizer prints its name and its options as the program starts.
  g_auto(GStrv) words = words_join(WORDS("env", "ASAN_OPTIONS=help=1", "MSAN_OPTIONS=help=1",
                                         "TSAN_OPTIONS=help=1", "UBSAN_OPTIONS=help=1"),
                                   as_words(version));
  g_autoptr(Command) question = command_verbatim(as_words(words));
  g_autoptr(Response) answer =
      runner_run(runner, &(Request){.command = question, .purpose = PURPOSE_CHECK}, NULL);
  g_autofree char *said =
      answer ? g_strconcat(answer->run->out->str, answer->run->err->str, NULL) : NULL;
  return said && g_regex_match_simple(safeguard->in_version, said, G_REGEX_RAW, 0);
}
