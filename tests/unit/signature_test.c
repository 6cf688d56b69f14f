#include "llc/signature.h"
#include "support/runs.h"

#include <signal.h>

static Signature *signature_of(const char *const *command, GBytes *input, bool symbolised) {
  g_autoptr(Runner) runner = runner_new(&(Context){.keep_debug_environment = symbolised});
  g_autoptr(Response) response = run_on(runner, command, input, START_COLD);
  return signature_new(response->run);
}

static void expect_line(const Signature *signature, const char *pattern) {
  g_autofree char *line = signature_line(signature);
  if (!g_pattern_match_simple(pattern, line))
    fail_msg("'%s' is not '%s'", line, pattern);
  if (g_str_has_prefix(line, "exit 1: UNREACHABLE"))
    return; // its reason is on the line before
  const char *rest = signature->raw_message;
  for (size_t i = 0; signature->stable_parts[i]; i++) {
    assert_contains(rest, signature->stable_parts[i]);
    rest = strstr(rest, signature->stable_parts[i]) + strlen(signature->stable_parts[i]);
  }
}

static void real_failures_have_these_signatures(G_GNUC_UNUSED void **state) {
  static const char *const cases[][2] = {
      {"aarch64-fixup-range", "exit 1: error: fixup value out of range"},
      {"amdgpu-out-of-registers",
       "exit 1: error: no registers from class available to allocate in function '_'"},
      {"bpf-stack-limit", "exit 1: error: Looks like the BPF stack limit is exceeded. *"},
      {"i386-inline-asm-regs",
       "exit 1: error: inline assembly requires more registers than available"},
      {"lanai-sink-verifier", "SIGABRT from 'Machine code sinking': Bad machine code: MBB exits "
                              "via conditional branch/fall-through but ends with a barrier*"},
      {"riscv-scavenger", "SIGABRT in 'Prologue/Epilogue Insertion & Frame Finalization': LLVM "
                          "ERROR: Error while trying to spill _ from class GPR: Cannot scav*"},
      {"wasm-sjlj", "exit 1: error: symbol '' is already defined"},
      {"wasm19-eh-coalescer", "SIGABRT from 'Register Coalescer': Bad machine code: Multiple "
                              "connected components in live interval"},
      {"win64-funclet-segv",
       "SIGSEGV in 'X86 Assembly Printer' at unnamed+??? < llvm::AsmPrinter::emitFunctionBody"},
      {"x86-gisel-legalize",
       "exit 1: LLVM ERROR: unable to legalize instruction: G_READCYCLECOUNTER"},
      {"x86-jump-table", "success"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(GStrv) command = case_command(cases[i][0]);
    g_autoptr(GBytes) input = case_input(cases[i][0]);
    g_autoptr(Signature) signature = signature_of((const char *const *)command, input, false);
    expect_line(signature, cases[i][1]);
    assert_false(signature->while_reading || signature->bad_flags);
  }
}

static void symbolising_changes_nothing(G_GNUC_UNUSED void **state) {
  g_auto(GStrv) command = case_command("win64-funclet-segv");
  g_autoptr(GBytes) input = case_input("win64-funclet-segv");
  g_autoptr(Signature) plain = signature_of((const char *const *)command, input, false);
  g_autoptr(Signature) symbolised = signature_of((const char *const *)command, input, true);
  g_autofree char *line = signature_line(plain);
  expect_line(symbolised, line);
  assert_string_equal(plain->function, "?run_job@@YAHPEAUJob@@H@Z");
}

static void a_rejected_file_is_no_failure_of_a_pass(G_GNUC_UNUSED void **state) {
  const char *releases[] = {"llc-13", "llc-16", "llc-22"};
  const char *bodies[] = {"$eax = COPY $ebx", "NO_SUCH_OPCODE"};
  for (size_t i = 0; i < G_N_ELEMENTS(releases) * 2; i++) {
    g_autoptr(GBytes) input = function_of(bodies[i % 2]);
    g_autoptr(Signature) signature = signature_of(
        WORDS(releases[i / 2], "-mtriple=x86_64", "-run-pass=greedy", "-verify-machineinstrs"),
        input, false);
    expect_line(signature, i % 2 ? "exit 1 while reading: error: unknown machine instruction*"
                                 : "SIGABRT while reading: Bad machine code: Using an undefined*");
  }
}

static void refused_flags_are_known(G_GNUC_UNUSED void **state) {
  const char *flags[] = {"-no-such-flag", "-run-pass=no-such-pass", "-mtriple=none", "-O=9x"};
  g_autoptr(GBytes) input = function_of("");
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_autoptr(Signature) signature = signature_of(WORDS("llc-22", flags[i]), input, false);
    if (!signature->bad_flags)
      fail_msg("%s: %s", flags[i], signature->raw_message);
  }
}

static Signature *parse(const char *output, Ending ending) {
  g_autoptr(Run) run = run_new();
  run->ending = ending;
  run->code = ending == ENDING_SIGNAL ? SIGABRT : 1;
  g_string_assign(run->err, output);
  return signature_new(run);
}

// Debian's builds have no assertions, so some of these forms cannot be had from them.
static void messages_lose_what_is_incidental(G_GNUC_UNUSED void **state) {
  static const char *const cases[][2] = {
      {"LLVM ERROR: cannot select: %4:gpr(s32), %5:gpr(s1) = nsw nuw G_UADDO %3:gpr, %2:gpr, "
       "debug-location !7 :: (load (s8) from %ir.p); a.c:3:1 (in function: eq)",
       "LLVM ERROR: cannot select: G_UADDO"},
      {"LLVM ERROR: cannot select: G_STORE %0:gpr(s8), %1:gpr(p0), debug-location "
       "!DILocation(line: 1) :: (store (s8) into `ptr getelementptr = x`) (in function: f)",
       "LLVM ERROR: cannot select: G_STORE"},
      {"LLVM ERROR: unable to map instruction: %1:_(s32) = G_INTRINSIC intrinsic(@llvm.a.b), %0:_",
       "LLVM ERROR: unable to map instruction: G_INTRINSIC intrinsic(@llvm.a.b)"},
      {"LLVM ERROR: Cannot select: 0x55d0: i64 = X86ISD::ADD 0x55d8, Constant:i64<4>",
       "LLVM ERROR: Cannot select: i64 = X86ISD::ADD"},
      {"fatal error: error in backend: Cannot select: 0x55d0: i64 = rotl 0x55d8, Constant:i64<4>",
       "fatal error: error in backend: Cannot select: i64 = rotl"},
      {"rustc-LLVM ERROR: unable to legalize instruction: %1:_(s8) = G_ROTL %0:_ (in function: f)",
       "rustc-LLVM ERROR: unable to legalize instruction: G_ROTL"},
      {"LLVM ERROR: Cannot select: intrinsic %llvm.x86.rdpid",
       "LLVM ERROR: Cannot select: intrinsic %llvm.x86.rdpid"},
      {"error: src/a.c:12:3: in function go void (ptr, i32): unsupported call to 'helper'",
       "error: unsupported call to '_'"},
      {"error: a.ll:1:1: in function go void (): too many", "error: too many"},
      {"error: /a b/c: no bank for virtual register ptr in function 'f'",
       "error: no bank for virtual register _ in function '_'"},
      {"error: <unknown>:0:0: stack frame size (4104) exceeds limit (512) in function 'go'",
       "error: stack frame size (_) exceeds limit (_) in function '_'"},
      {"<inline asm>:1:2: error: invalid instruction mnemonic 'frob'",
       "error: invalid instruction mnemonic 'frob'"},
      {"\033[1m<unknown>:0: \033[0;1;31merror: \033[0mUndefined temporary symbol .LBB0_3",
       "error: Undefined temporary symbol _"},
      {"# After P\n*** Bad machine code: Use of %12 in bb.3 is not dominated, see $eax and @g ***",
       "Bad machine code: Use of _ in _ is not dominated, see _ and _"},
      {"llc: /b/llvm/lib/CodeGen/Split.cpp:41: void llvm::f(int): Assertion `N < 64' failed.",
       "Assertion `N < 64' failed. (Split.cpp:41)"},
      {"no copy for %3\nUNREACHABLE executed at /b/llvm/lib/Target/X/XInstrInfo.cpp:90!",
       "UNREACHABLE executed: no copy for _ (XInstrInfo.cpp:90)"},
      {"LLVM ERROR: no room for @gr\u00f6\u00dfe in function d\u00e0t\u00e0",
       "LLVM ERROR: no room for _ in function _"},
      {"free(): invalid pointer", "heap corruption"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Signature) signature = parse(cases[i][0], ENDING_EXIT);
    assert_string_equal(signature->message, cases[i][1]);
    assert_false(signature->while_reading);
    expect_line(signature, "exit 1*");
  }
}

static Signature *crash_in(const char *innermost, const char *caller, int depth) {
  g_autoptr(GString) output = g_string_new("Stack dump:\n1.\tRunning pass 'P' on function '@f'\n"
                                           "/l/libLLVM.so(_ZN4llvm3sys5PrintEv+0x1)[0x7f001]\n"
                                           "/l/libc.so.6(+0x3c050)[0x7f050]\n");
  g_string_append_printf(output, "/l/libLLVM.so%s\n", innermost);
  for (int i = 0; i < depth; i++)
    g_string_append_printf(output, "/l/libLLVM.so(%s+0x9)[0x7f009]\n", caller);
  return parse(output->str, ENDING_SIGNAL);
}

static void frames_tell_bare_signals_apart(G_GNUC_UNUSED void **state) {
  g_autoptr(Signature) first = crash_in("(+0x1abc)[0x7f001abc]", "_ZNK4llvm1A3runEv", 1);
  g_autoptr(Signature) moved = crash_in("(+0x1abc)[0x7e551abc]", "_ZNK4llvm1A3runEv", 1);
  g_autoptr(Signature) nearby = crash_in("(+0x1def)[0x7f001def]", "_ZNK4llvm1A3runEv", 1);
  g_autoptr(Signature) overflow = crash_in("(+0x1def)[0x7f001def]", "_Z1fv", 250);
  expect_line(first, "SIGABRT in 'P' at unnamed+abc < llvm::A::run");
  assert_true(signature_equal(first, moved));
  assert_false(signature_equal(first, nearby));
  expect_line(overflow, "SIGABRT in 'P' at stack overflow");
}

static void expect_detail(const char *output, const char *detail) {
  g_autoptr(Signature) signature = parse(output, ENDING_SIGNAL);
  assert_string_equal(signature->detail ? signature->detail : "none", detail);
}

static void a_complaint_has_its_opcode_and_the_kind_of_its_operand(G_GNUC_UNUSED void **state) {
  static const char *const cases[][3] = {
      {"$eax = KMOVBrk killed $k2", "- operand 1:   killed $k2", "KMOVBrk, a physical register"},
      {"48B\tdead %3:gr32 = nsw ADD32ri %2, 1", "- operand 1: %2", "ADD32ri, a virtual register"},
      {"t2Bcc %bb.1, 99", "- operand 1: 99", "t2Bcc, an immediate"},
      {"INLINEASM &\"a = b\"", "- operand 2: %stack.0", "INLINEASM, an operand"},
      {"JMP_1 %bb.2", "", "JMP_1"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *output =
        g_strdup_printf("# After P\n*** Bad machine code: Wrong ***\n- instruction: %s\n%s\n"
                        "*** Bad machine code: Other ***\n- instruction: NOOP\n- operand 0: $a\n",
                        cases[i][0], cases[i][1]);
    expect_detail(output, cases[i][2]);
  }
  expect_detail("LLVM ERROR: Unsupported instruction : <MCInst 4977 <MCOperand Reg:2>>",
                "MCInst 4977");
  expect_detail("LLVM ERROR: out of memory", "none");
}

static void broken_ir_has_the_verifiers_complaint(G_GNUC_UNUSED void **state) {
  expect_detail("'+x' is not a recognized feature for this target (ignoring feature)\n"
                "define void @f() {\nbb1:   ; preds = %bb0\n  ret void\n}\n"
                "Instruction does not dominate all uses!\n  %a = add i8 %b, 1\n"
                "Some other complaint!\nin function f\n"
                "LLVM ERROR: Broken function found, compilation aborted!\n",
                "Instruction does not dominate all uses!");
  expect_detail("LLVM ERROR: Broken module found, compilation aborted!\nSome later words\n",
                "none");
  expect_detail("Some earlier words\nLLVM ERROR: out of memory\n", "none");
}

static void printed_ir_is_incidental(G_GNUC_UNUSED void **state) {
  static const char *const cases[][2] = {
      {"unable to lower arguments: void (ptr, i64)", "unable to lower arguments"},
      {"FastISel didn't lower all arguments: i64 (i128)", "FastISel didn't lower all arguments"},
      {"FastISel missed:   %\"a b\" = udiv exact i128 %a, 3, !dbg !7", "FastISel missed: udiv"},
      {"FastISel missed terminator:   ret i128 %a", "FastISel missed terminator: ret"},
      {"FastISel missed call:   musttail call void @g(i8 noundef 1)", "FastISel missed call: call"},
      {"FastISel missed call:   %1 = tail call noundef i8 @llvm.ctpop.i8(i8 %0) #2",
       "FastISel missed call: call @llvm.ctpop.i8"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *output = g_strdup_printf("LLVM ERROR: %s (in function: f)\n", cases[i][0]);
    g_autofree char *expected = g_strconcat("SIGABRT: LLVM ERROR: ", cases[i][1], NULL);
    g_autoptr(Signature) signature = parse(output, ENDING_SIGNAL);
    expect_line(signature, expected);
  }
}

static void bare_names_are_incidental(G_GNUC_UNUSED void **state) {
  static const char *const cases[][2] = {
      {"Stray .seh_endepilogue in commit", "Stray .seh_endepilogue in _"},
      {"prologue has ended (.seh_endprologue) in ?catch$3@?0??commit@@YAHH@Z@4HA",
       "prologue has ended (.seh_endprologue) in _"},
      {"Incorrect size for commit prologue: 8 bytes", "Incorrect size for _ prologue: _ bytes"},
      {"Epilogue in commit not correctly terminated", "Epilogue in _ not correctly terminated"},
      {"data symbols must have a size set with .size: table",
       "data symbols must have a size set with .size: _"},
      {"_ZN3app6commitEv: unsupported initializer", "_: unsupported initializer"},
      {"unsupported call to function __divti3", "unsupported call to function __divti3"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *output = g_strdup_printf("<unknown>:0: error: %s\n", cases[i][0]);
    g_autofree char *expected = g_strconcat("exit 1: error: ", cases[i][1], NULL);
    g_autoptr(Signature) signature = parse(output, ENDING_EXIT);
    expect_line(signature, expected);
  }
}

static void an_assertion_in_a_header_has_its_real_callers(G_GNUC_UNUSED void **state) {
  expect_detail("llc: /b/Casting.h:5: decltype(auto) llvm::cast(From *): Assertion `isa' failed.\n"
                "Stack dump:\n"
                "0  libLLVM.so 0x0000000000000001 llvm::sys::PrintStackTrace(int) + 1\n"
                "1  libc.so.6  0x0000000000000002\n"
                "2  libc.so.6  0x0000000000000003 abort + 1\n"
                "3  libLLVM.so 0x0000000000000004 bool llvm::isa<A, B>(B*) + 1\n"
                "4  libLLVM.so 0x0000000000000005 A* llvm::cast<A, B>(B*) + 1\n"
                "5  libLLVM.so 0x0000000000000006 A* llvm::dyn_cast<A, B>(B*) + 1\n"
                "6  libLLVM.so 0x0000000000000007 llvm::fold(int) + 1\n"
                "7  libLLVM.so 0x0000000000000008 llvm::combine(int) + 1\n"
                "8  libLLVM.so 0x0000000000000009 llvm::recurse(int) + 1\n",
                "llvm::fold < llvm::combine");
}

static void the_new_pass_manager_names_no_pipeline(G_GNUC_UNUSED void **state) {
  g_autoptr(Signature) crash = parse("Stack dump:\n1.\tRunning pass \"machine-function(a,b)\" on "
                                     "function \"f\"\n",
                                     ENDING_SIGNAL);
  assert_null(crash->pass);
  assert_string_equal(crash->function, "f");
  g_autoptr(Signature) broken = parse("# Broken machine function found after pass \"SinkPass\", "
                                      "compilation aborted!\n*** Bad machine code: Wrong ***\n",
                                      ENDING_SIGNAL);
  expect_line(broken, "SIGABRT from 'SinkPass': Bad machine code: Wrong");
}

static Signature *signature_on_ir(const char *const *words, const char *ir) {
  g_autoptr(Runner) runner = runner_new(&(Context){0});
  g_autoptr(Command) command = command_verbatim(words);
  g_autoptr(GBytes) text = text_bytes(ir);
  Request request = {.command = command, .text = text, .suffix = ".ll", .start = START_COLD};
  g_autoptr(Response) response = runner_run(runner, &request, NULL);
  return signature_new(response->run);
}

static void the_optimiser_names_its_pass_without_parameters(G_GNUC_UNUSED void **state) {
  g_autoptr(Signature) real =
      signature_on_ir(WORDS("opt-22", "-disable-output", "-passes=sroa,trigger-crash-function"),
                      "define void @f() { ret void }");
  assert_string_equal(real->pass, "trigger-crash-function");
  assert_string_equal(real->function, "f");
  g_autoptr(Signature) with_parameters =
      parse("Stack dump:\n1.\tRunning pass \"gvn<no-pre;>\" on function \"f\"\n", ENDING_SIGNAL);
  assert_string_equal(with_parameters->pass, "gvn");
  g_autoptr(Signature) in_loop =
      parse("Stack dump:\n1.\tRunning pass \"loop-mssa(licm<a>)\" on function \"f\"\n"
            "0  libLLVM.so 0x0000000000000001 llvm::hoistRegion(int) + 1\n"
            "1  libLLVM.so 0x0000000000000002 llvm::LICMPass::run(llvm::Loop&) + 1\n"
            "2  libLLVM.so 0x0000000000000003 llvm::PassManager<llvm::Loop>::run(int) + 1\n"
            "3  libLLVM.so 0x0000000000000004 llvm::ModuleInlinerWrapperPass::run(int) + 1\n",
            ENDING_SIGNAL);
  assert_string_equal(in_loop->pass, "LICMPass");
}

static void what_opt_and_clang_refuse_is_no_failure_of_a_pass(G_GNUC_UNUSED void **state) {
  const char *texts[] = {"nonsense", "define void @f() {\n%a = add i8 %a, 1\nret void }"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(Signature) opt = signature_on_ir(WORDS("opt-22", "-disable-output"), texts[i]);
    g_autoptr(Signature) clang = signature_on_ir(WORDS("clang-22", "-S", "-o", "-"), texts[i]);
    assert_true(opt->while_reading && clang->while_reading);
  }
  const char *flags[] = {"-passes=none-such",
                         "-passes=function(none-such)",
                         "-passes=licm<x>",
                         "-passes=function(globaldce)",
                         "-passes=function(",
                         "-licm",
                         "-load-pass-plugin=./missing.so",
                         "-load-pass-plugin=libm.so.6",
                         "-pass-remarks=(",
                         "-mtriple=nope"};
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_autoptr(Signature) opt = signature_on_ir(WORDS("opt-22", "-disable-output", flags[i]), "");
    if (!opt->bad_flags)
      fail_msg("%s: %s", flags[i], opt->raw_message);
  }
}

// Stored bucket ids are made from these names.
static void mangled_names_keep_their_leading_identifiers(G_GNUC_UNUSED void **state) {
  static const char *const cases[][2] = {
      {"_ZN4llvm15SmallVectorImplIiE4growEm", "llvm::SmallVectorImpl"},
      {"_ZN4llvm5APIntC2Ejm", "llvm::APInt"},
      {"_ZN4llvm5APIntD1Ev", "llvm::APInt"},
      {"_ZN4llvm5APIntpLEm", "llvm::APInt"},
      {"_ZNK4llvm5Twine3strB5cxx11Ev", "llvm::Twine::str"},
      {"_ZNSt6vectorIiSaIiEE5clearEv", "_ZNSt6vectorIiSaIiEE5clearEv"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Signature) signature = crash_in("(+0x1abc)[0x7f001abc]", cases[i][0], 1);
    assert_string_equal(signature->frames[1], cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_failures_have_these_signatures),
      cmocka_unit_test(symbolising_changes_nothing),
      cmocka_unit_test(a_rejected_file_is_no_failure_of_a_pass),
      cmocka_unit_test(refused_flags_are_known),
      cmocka_unit_test(messages_lose_what_is_incidental),
      cmocka_unit_test(frames_tell_bare_signals_apart),
      cmocka_unit_test(a_complaint_has_its_opcode_and_the_kind_of_its_operand),
      cmocka_unit_test(broken_ir_has_the_verifiers_complaint),
      cmocka_unit_test(printed_ir_is_incidental),
      cmocka_unit_test(bare_names_are_incidental),
      cmocka_unit_test(an_assertion_in_a_header_has_its_real_callers),
      cmocka_unit_test(the_new_pass_manager_names_no_pipeline),
      cmocka_unit_test(the_optimiser_names_its_pass_without_parameters),
      cmocka_unit_test(what_opt_and_clang_refuse_is_no_failure_of_a_pass),
      cmocka_unit_test(mangled_names_keep_their_leading_identifiers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
