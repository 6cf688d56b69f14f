#include "support/try_programs.h"

#include <stdbool.h>
#include <string.h>

enum { EXPANSIONS = 12 };

// Each @ is a statement that has yet to be chosen, and each # a number.
static const char *const SHAPES[] = {
    "try { call(#); @ } catch (...) { @ }",
    "try { @ call(#); } catch (int e) { call(e); @ }",
    "try { @ call(#); } catch (int) { @ } catch (char) { @ }",
    "{ Guard guard; call(#); @ }",
    "for (int i = 0; i < n; i++) { @ n += ask(#); }",
    "while (ask(#)) { @ if (ask(#)) break; @ }",
    "if (ask(#)) { @ } else { @ }",
    "switch (ask(#)) { case 0: @ case 1: @ break; case 2: call(#); case 3: n++; }",
    "@ @",
};

static const char *const LEAVES[] = {
    "call(#);",
    "n += ask(n);",
    "if (ask(#)) return n;",
    "if (ask(#)) throw #;",
    "if (ask(#)) stop();",
};

static const char *pick(GRand *random, const char *const *choices, size_t count) {
  return choices[g_rand_int_range(random, 0, (int)count)];
}

static void expand_one(GRand *random, GString *text, const char *statement) {
  const char *hole = strchr(text->str + g_rand_int_range(random, 0, (int)text->len), '@');
  gssize offset = (hole ? hole : strchr(text->str, '@')) - text->str;
  g_string_insert(g_string_erase(text, offset, 1), offset, statement);
}

char *try_program_new(GRand *random) {
  GString *text = g_string_new("try { call(#); @ } catch (...) { @ } @");
  for (int i = 0; i < EXPANSIONS; i++)
    expand_one(random, text, pick(random, SHAPES, G_N_ELEMENTS(SHAPES)));
  while (strchr(text->str, '@'))
    expand_one(random, text, pick(random, LEAVES, G_N_ELEMENTS(LEAVES)));
  for (char *number = NULL; (number = strchr(text->str, '#'));)
    *number = (char)('0' + g_rand_int_range(random, 0, 10));
  g_string_prepend(text, "void call(int); int ask(int); [[noreturn]] void stop();\n"
                         "struct Guard { ~Guard(); };\nint f(int n) {\n");
  g_string_append(text, "\nreturn n;\n}\n");
  return g_string_free(text, false);
}
