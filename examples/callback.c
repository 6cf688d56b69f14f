// Prints the smallest valid MIR that still holds a word, such as an opcode:
//
//   callback WORD LLC [TARGET-FLAG...] <input.mir
#include <mirreduce.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool holds_word(const char *text, size_t size, void *word) {
  size_t length = strlen(word);
  for (size_t at = 0; at + length <= size; at++)
    if (memcmp(text + at, word, length) == 0)
      return true;
  return false;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    (void)fputs("usage: callback WORD LLC [TARGET-FLAG...] <input.mir\n", stderr);
    return EXIT_FAILURE;
  }
  char *input = NULL;
  size_t capacity = 0;
  ssize_t size = getdelim(&input, &capacity, '\0', stdin);
  MirReduce *reducer = size > 0 ? mir_reduce_new() : NULL;
  if (!reducer) {
    (void)fputs("callback: no input\n", stderr);
    free(input);
    return EXIT_FAILURE;
  }
  mir_reduce_set_input(reducer, "<stdin>", input, (size_t)size);
  free(input);
  mir_reduce_set_callback(reducer, holds_word, argv[1]);
  mir_reduce_set_verifier(reducer, argv[2], (const char *const *)argv + 3);

  bool done = mir_reduce_run(reducer) == MIR_REDUCE_DONE;
  if (done)
    (void)fputs(mir_reduce_result(reducer, NULL), stdout);
  else
    (void)fprintf(stderr, "callback: %s\n", mir_reduce_error(reducer));
  mir_reduce_free(reducer);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
