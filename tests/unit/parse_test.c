#include "base/limits.h"
#include "mir/inspect.h"
#include "support/runs.h"

#define HEAD "---\nname: f\nbody: |\n  bb.0:\n"

static char *string_of(GBytes *bytes) {
  g_autoptr(GBytes) owned = bytes;
  return g_strndup(g_bytes_get_data(owned, NULL), g_bytes_get_size(owned));
}

// What `mir-reduce clone` makes of the text, or its error.
static char *clone_of(const char *text) {
  g_autoptr(GBytes) bytes = text_bytes(text);
  g_autoptr(GError) error = NULL;
  GBytes *clone = inspect_clone("in.mir", bytes, &error);
  return clone ? string_of(clone) : g_strdup(error->message);
}

static void expect_clone(const char *text, const char *expected) {
  g_autofree char *actual = clone_of(text);
  assert_string_equal(actual, expected);
}

static void reads_files_as_people_save_them(G_GNUC_UNUSED void **state) {
  static const char *const FORMS[] = {
      HEAD "    $eax = MOV32ri 1\n    RET 0, $eax\n...\n",
      "\xef\xbb\xbf---\r\nname: f\r\nbody: |\r\n  bb.0:\r\n    $eax = MOV32ri 1\r\n    RET 0, $eax",
      "# RUN: llc %s \xff\n\n...\nname:\t\"f\"  # why\nbody:   |-  \n    bb.0: ; entry\n"
      "      ; CHECK: {{.*}} \"\n      $eax=MOV32ri  1 /* one */  \n\n# note\n      RET\t0 ,$eax\n",
      "# old Mac\r---\rname: f\rbody: |\r  bb.0:\r    $eax = MOV32ri 1\r    RET 0, $eax\r",
      "--- \n# only a comment\n...\n---\nbody: |\n bb.0: $eax = MOV32ri 1\n  RET 0, $eax\nname: "
      "'f'\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
    expect_clone(FORMS[i], FORMS[0]);
}

static void reads_the_rarer_forms_of_yaml(G_GNUC_UNUSED void **state) {
  static const char *const BODIES[] = {
      "%YAML 1.2\n--- { name: f, body: 'bb.0: A' }\n",
      "name: f\nbody:\n  |\n  bb.0:\n    A\n",
      "name: f\nbody: |\n  bb.0: /* a\n  b */ A\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(BODIES); i++)
    expect_clone(BODIES[i], HEAD "    A\n...\n");
  expect_clone("name: a[b\nx: \"\\\" #[\"\ny: { a: - { b: -1 } - { c:[] }, d: 1 }\n",
               "---\nname: 'a[b'\nx: '\" #['\ny: { a: [ { b: -1 }, { c: [] } ], d: 1 }\n...\n");
  expect_clone("--- |\n  define void @f() {}\n...\n", "--- |\n  define void @f() {}\n...\n");
  expect_clone("--- |\n  @g = global i8 0\n # note\n...\n", "--- |\n  @g = global i8 0\n...\n");
}

static void keeps_what_it_does_not_know(G_GNUC_UNUSED void **state) {
  const char *text =
      "---\nname: 'caf\xc3\xa9 #1'\nnovel:\n  - a: 'it''s'\n    b: [ 1, { c: '' } ]\n  - "
      "\"x\\x0Ay\"\n"
      "empty:\nbody: |\n  bb.0 (align 4, shiny):\n"
      "    dead %x.lo:c, %1:_(<2 x s8>) = newflag OP odd(1, <2>), &\"; { %bb.9\", %x(tied-def 0) "
      ":: (load (s8) from `ptr @g`), (store (s8))\n...\n";
  expect_clone(text, text);
}

static void keeps_a_name_apart_when_its_quotes_go(G_GNUC_UNUSED void **state) {
  expect_clone(HEAD "    A @\"g\"$\n", HEAD "    A @g $\n...\n");
  expect_clone(HEAD "    A @\"g\"x\n", HEAD "    A @g x\n...\n");
}

static void reads_quoted_block_names(G_GNUC_UNUSED void **state) {
  expect_clone(HEAD "    JMP %bb.1.\"a, b\"\n  bb.1.\"a, b\" (align 4):\n",
               HEAD "    JMP %bb.1\n\n  bb.1.\"a, b\" (align 4):\n...\n");
}

static void reads_a_tab_after_a_dash(G_GNUC_UNUSED void **state) {
  expect_clone("name: f\nx:\n  -\t{ a: 1 }\n  - \t'b\tc'\n",
               "---\nname: f\nx:\n  - { a: 1 }\n  - \"b\\x09c\"\n...\n");
}

// On one line, llc would give each edge a half; here it gives the first all.
static void keeps_successor_lines_apart(G_GNUC_UNUSED void **state) {
  const char *text =
      HEAD "    successors: %bb.1\n    successors: %bb.2\n\n  bb.1:\n\n  bb.2:\n...\n";
  expect_clone(text, text);
}

static void reads_bundles_on_one_line(G_GNUC_UNUSED void **state) {
  expect_clone(HEAD "    A 1 { B 2 }\n    C\n", HEAD "    A 1 {\n      B 2\n    }\n    C\n...\n");
}

static void reads_ir_that_runs_into_a_function(G_GNUC_UNUSED void **state) {
  expect_clone("--- |\n  define void @\"f\"() {\n  a: ; first\n    invoke void @f()\n"
               "      to label %a unwind label %a\n  } @g = global i8 0\nname: f\n",
               "--- |\n  define void @f() {\n  a:\n    invoke void @f() to label %a unwind label "
               "%a\n  }\n  @g = global i8 0\n...\n---\nname: f\n...\n");
}

static void clone_remaps_labels_and_keeps_positions(G_GNUC_UNUSED void **state) {
  expect_clone(
      "name: f\nframeInfo:\n  savePoint: '%bb.7.x'\ncallSites:\n"
      "  - { bb: 1, offset: 1, fwdArgRegs:\n      - { arg: 0, reg: '$r0' }\n"
      "      - { arg: 1, reg: '$r1' } }\nmachineFunctionInfo:\n  wasmEHFuncInfo:\n    2: 1\n"
      "jumpTable:\n  entries:\n    - blocks: [ '%bb.0', '%bb.7' ]\nbody: |\n"
      "  bb.9:\n    successors: %bb.7(1), %bb.0(2)\n  bb.7.x:\n"
      "    %0 = PHI %1, %bb.9\n    CALL\n    JMP %bb.0\n  bb.0:\n",
      "---\nname: f\nframeInfo:\n  savePoint: '%bb.1'\ncallSites:\n  - { bb: 1, offset: 1, "
      "fwdArgRegs: [ { arg: 0, reg: '$r0' }, { arg: 1, reg: '$r1' } ] }\n"
      "machineFunctionInfo:\n  wasmEHFuncInfo:\n    2: 1\n"
      "jumpTable:\n  entries:\n    - blocks: [ '%bb.2', '%bb.1' ]\nbody: |\n"
      "  bb.0:\n    successors: %bb.1(1), %bb.2(2)\n\n  bb.1.x:\n"
      "    %0 = PHI %1, %bb.0\n    CALL\n    JMP %bb.2\n\n  bb.2:\n...\n");
}

static void errors_show_place_line_and_cause(G_GNUC_UNUSED void **state) {
  expect_clone(HEAD "    JMP %bb.3\n",
               "in.mir:5:9: error: this function has no block bb.3\n    JMP %bb.3\n        ^");
  static const char *const CASES[][2] = {
      {HEAD "    A (1\n", "5:7: error: this bracket is never closed"},
      {HEAD "    A &\"x\n", "5:7: error: this string is never closed"},
      {HEAD "    A {\n", "5:7: error: this bundle is never closed"},
      {HEAD "    1 = A\n", "5:5: error: expected a register before '='"},
      {HEAD "    %0 =\n", "5:9: error: expected an opcode"},
      {HEAD "  bb.1: bb.2:\n", "5:9: error: expected an opcode"},
      {HEAD "    successors: %bb.0(%bb.0)\n", "5:23: error: expected a probability"},
      {HEAD "    liveins: $r0:\n", "5:18: error: expected a lane mask"},
      {"name: f\nbody:\n  bb.0:\n", "1:1: error: this function's 'body:' lacks the '|'"},
      {HEAD "    A 1,, 2\n", "5:9: error: expected an operand"},
      {HEAD "    liveins: %0\n", "5:14: error: expected a physical register"},
      {HEAD "  bb.0:\n", "5:3: error: a second block is labelled bb.0"},
      {HEAD "name: g\nbody: |\n  bb.0:\n", "2:1: error: this function has a second"},
      {"name: f\nbody: |\n  A\n", "3:3: error: expected a block"},
      {"---\nalignment: 4\n", "2:1: error: this machine function has no 'name:'"},
      {"name: \xc3\xa9: x\n", "1:9: error: mapping values are not allowed"},
      {"name: \xff\n", "1:7: error: this field is not valid UTF-8"},
      {"\xff\xfen", "1:1: error: the file is UTF-16"},
      {"--- |\n  define void @f() {\n", "2:20: error: this bracket is never closed"},
      {"# *** IR Dump After X ***:\n# Machine code for function f: IsSSA\n\nbb.0:\n  %0:a = B\n",
       "2:1: error: this is a dump from -print-after"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *message = clone_of(CASES[i][0]);
    assert_contains(message, CASES[i][1]);
  }
}

static void refuses_input_past_the_limits(G_GNUC_UNUSED void **state) {
  g_autofree char *opening = g_strnfill(MAX_FIELD_DEPTH + 1, '[');
  g_autofree char *closing = g_strnfill(MAX_FIELD_DEPTH + 1, ']');
  g_autofree char *nested = g_strconcat("name: f\nx: ", opening, closing, NULL);
  g_autofree char *too_deep = clone_of(nested);
  assert_contains(too_deep, "in.mir:2:68: error: fields are nested deeper than the limit");
}

static void check_reports_references_and_properties(G_GNUC_UNUSED void **state) {
  g_autoptr(GBytes) text = text_bytes(
      "name: f\nnoPhis: true\nisSSA: true\nnoVRegs: true\ncallSites:\n  - { bb: 0, offset: 9 }\n"
      "machineFunctionInfo:\n  wasmEHFuncInfo:\n    1: 0\n    1: 5\nbody: |\n  bb.0:\n"
      "    %0 = A %stack.0, @g, @f\n  bb.1 (landing-pad):\n    %0 = PHI %0, %bb.0\n");
  g_autoptr(GError) error = NULL;
  assert_false(inspect_check("x", text, &error));
  assert_string_equal(
      error->message,
      "x:6: error: in function 'f': this entry of callSites names no instruction\n"
      "x:9: error: in function 'f': wasmEHFuncInfo names bb.0, which is no landing pad\n"
      "x:10: error: in function 'f': this entry of wasmEHFuncInfo names no block\n"
      "x:13: error: in function 'f': %stack.0 is not defined\n"
      "x:13: error: in function 'f': @g is not defined\n"
      "x:15: error: in function 'f': a PHI under 'noPhis: true'\n"
      "x:15: error: in function 'f': a second or partial definition of a register under 'isSSA: "
      "true'\n"
      "x:13: error: in function 'f': a virtual register under 'noVRegs: true'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_files_as_people_save_them),
      cmocka_unit_test(reads_the_rarer_forms_of_yaml),
      cmocka_unit_test(keeps_what_it_does_not_know),
      cmocka_unit_test(keeps_a_name_apart_when_its_quotes_go),
      cmocka_unit_test(reads_quoted_block_names),
      cmocka_unit_test(reads_a_tab_after_a_dash),
      cmocka_unit_test(keeps_successor_lines_apart),
      cmocka_unit_test(reads_bundles_on_one_line),
      cmocka_unit_test(reads_ir_that_runs_into_a_function),
      cmocka_unit_test(clone_remaps_labels_and_keeps_positions),
      cmocka_unit_test(errors_show_place_line_and_cause),
      cmocka_unit_test(refuses_input_past_the_limits),
      cmocka_unit_test(check_reports_references_and_properties),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
