// Random chains of edits, by every pass, on tests/data/ir. The files named on the command line are
// used instead, if there are any; each says which llc reads it in a line "; LLC: llc-22 FLAGS".
// IR_CHAINS=N makes the test longer.
#include "ir/model/function.h"
#include "support/ir.h"
#include "support/runs.h"

#include <stdio.h>

enum { CHAINS = 2, EDITS_IN_CHAIN = 10, TRIES_IN_CHAIN = 100 };

static size_t count_words(GBytes *text, const char *word) {
  g_autofree char *string = as_string(text);
  g_autoptr(GRegex) regex = g_regex_new(word, G_REGEX_RAW, 0, NULL);
  g_auto(GStrv) parts = g_regex_split(regex, string, 0);
  return g_strv_length(parts) - 1;
}

// A block whose address is taken may outlive the edges to it.
static size_t count_stray_blocks(IrModel *model) {
  g_autoptr(IrModule) module = ir_module_clone(model);
  g_autoptr(IrIndex) index = ir_index_new(module);
  size_t count = 0;
  for (size_t i = 0; i < ir_length(module); i++) {
    g_autoptr(IrFunction) function = ir_function_open(index, i);
    assert_true(function || ir_entity(module, i)->kind != ENTITY_DEFINITION);
    for (size_t j = 0; function && j < function->blocks->len; j++)
      count += ir_block(function, j)->stray;
  }
  return count;
}

static void expect_sound(const char *llc, const Pass *pass, IrModel *source, IrModel *result) {
  g_autoptr(GBytes) before = IR_LANGUAGE.print(source);
  g_autoptr(GBytes) text = IR_LANGUAGE.print(result);
  g_autofree char *complaints = complaints_about(llc, text);
  g_autofree char *string = as_string(text);
  if (*complaints) {
    fputs(string, stderr);
    fail_msg("after %s: %s", pass->name, complaints);
  }
  g_autoptr(IrModel) reread = parse_ir_text(text);
  g_autoptr(GBytes) again = IR_LANGUAGE.print(reread);
  if (!g_bytes_equal(text, again))
    fail_msg("after %s, printing is not stable", pass->name);
  if (count_words(before, "\\bundef\\b") == 0 && count_words(text, "\\bundef\\b") > 0)
    fail_msg("%s made an undef", pass->name);
  if (count_stray_blocks(source) == 0 && count_stray_blocks(reread) > 0 &&
      count_words(before, "blockaddress") == 0)
    fail_msg("%s made a block unreachable", pass->name);
}

// NULL if the pass has no item, refuses or changes nothing.
static IrModel *random_edit(GRand *random, const Pass *pass, IrModel *model) {
  size_t alternative = pass->traits & PASS_ALTERNATIVES ? g_rand_int(random) % 2 : 0;
  g_autoptr(GBytes) before = IR_LANGUAGE.print(model);
  g_autoptr(GArray) counts = IR_LANGUAGE.count_items(pass, alternative, model);
  int total = (int)item_total(counts);
  if (total == 0)
    return NULL;
  int start = g_rand_int_range(random, 0, total);
  int length = 1 + g_rand_int_range(random, 0, total - start) / g_rand_int_range(random, 1, 8);
  g_autoptr(IrModel) result = IR_LANGUAGE.apply(pass, alternative, model, counts,
                                                (Span){(size_t)start, (size_t)(start + length)});
  g_autoptr(GBytes) after = IR_LANGUAGE.print(model);
  if (!g_bytes_equal(before, after))
    fail_msg("%s changed its source", pass->name);
  g_autoptr(GBytes) text = result ? IR_LANGUAGE.print(result) : g_bytes_ref(before);
  return g_bytes_equal(text, before) ? NULL : g_steal_pointer(&result);
}

// Gives the number of edits that it made.
static int run_chain(GRand *random, const char *llc, GBytes *text) {
  int pass_count = 0;
  while (IR_LANGUAGE.pass_at((size_t)pass_count))
    pass_count++;
  g_autoptr(IrModel) model = parse_ir_text(text);
  int edits = 0;
  for (int tries = 0; edits < EDITS_IN_CHAIN && tries < TRIES_IN_CHAIN; tries++) {
    const Pass *pass = IR_LANGUAGE.pass_at((size_t)g_rand_int_range(random, 0, pass_count));
    IrModel *result = random_edit(random, pass, model);
    if (!result)
      continue;
    expect_sound(llc, pass, model, result);
    IR_LANGUAGE.unref(model);
    model = result;
    edits++;
  }
  return edits;
}

static void edits_keep_a_module_valid(void **path) {
  g_autoptr(GBytes) text = read_whole(*path);
  g_autofree char *string = as_string(text);
  g_autofree char *llc = line_after(string, "; LLC: ");
  assert_non_null(llc);
  g_autoptr(IrModel) model = parse_ir_text(text);
  g_autoptr(GBytes) printed = IR_LANGUAGE.print(model);
  g_autofree char *expected = as_llc_reads_it(llc, text);
  g_autofree char *actual = as_llc_reads_it(llc, printed);
  assert_string_equal(actual, expected);

  g_autoptr(GRand) random = g_rand_new_with_seed(g_bytes_hash(text));
  const char *chains = g_getenv("IR_CHAINS");
  int edits = 0;
  for (gint64 left = chains ? g_ascii_strtoll(chains, NULL, 10) : CHAINS; left > 0; left--)
    edits += run_chain(random, llc, text);
  if (edits < EDITS_IN_CHAIN / 2)
    fail_msg("only %d edits were made, so next to nothing was checked", edits);
}

int main(int argc, char **argv) {
  return test_each_file(SOURCE_ROOT "/tests/data/ir/*.ll", edits_keep_a_module_valid, argc, argv);
}
