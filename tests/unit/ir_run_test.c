// What the interpreter calls undefined, what it refuses to run, and what it leaves open.
#include "ir/run/run.h"
#include "support/ir.h"
#include "support/runs.h"

static const char PRELUDE[] =
    "@two = global [2 x i32] [i32 5, i32 6], align 4\n"
    "@fixed = constant i32 1\n"
    "@format = constant [3 x i8] c\"%d\\00\"\n"
    "@elsewhere = external global i32\n"
    "@perhaps = extern_weak global i32\n"
    "declare ptr @malloc(i64)\n"
    "declare void @free(ptr)\n"
    "declare ptr @memcpy(ptr, ptr, i64)\n"
    "declare ptr @strcpy(ptr, ptr)\n"
    "declare i32 @sprintf(ptr, ptr, ...)\n"
    "declare i32 @memcmp(ptr, ptr, i64)\n"
    "declare i32 @printf(ptr, ...)\n"
    "declare double @sin(double)\n"
    "declare void @llvm.assume(i1)\n"
    "declare void @llvm.lifetime.start.p0(ptr)\n"
    "declare void @llvm.lifetime.end.p0(ptr)\n"
    "declare i32 @llvm.abs.i32(i32, i1)\n"
    "declare i32 @llvm.ctlz.i32(i32, i1)\n"
    "declare double @llvm.fmuladd.f64(double, double, double)\n"
    "declare <3 x i32> @llvm.masked.load.v3i32.p0(ptr, <3 x i1>, <3 x i32>)\n"
    "declare i64 @llvm.x86.rdtsc()\n"
    "define i32 @same(i32 %x) { ret i32 %x }\n"
    "define i32 @take(ptr %x) { ret i32 0 }\n"
    "define ptr @local() { %x = alloca i32  ret ptr %x }\n"
    "define ptr @global() { ret ptr @two }\n"
    "define i32 @widen(i8 zeroext %x) { %y = zext i8 %x to i32  ret i32 %y }\n"
    "define i32 @once(ptr %next) norecurse { %x = call i32 %next(ptr @take)  ret i32 %x }\n"
    "define void @mergeable() unnamed_addr { ret void }\n"
    "@literal = unnamed_addr constant i32 1\n"
    "define i32 @forever() { %x = call i32 @forever()  ret i32 %x }\n"
    "!0 = !{i32 0, i32 6}\n"
    "!1 = !{}\n"
    "!2 = !{!\"root\"}\n"
    "!3 = !{!\"char\", !2, i64 0}\n"
    "!4 = !{!\"int\", !3, i64 0}\n"
    "!5 = !{!\"float\", !3, i64 0}\n"
    "!6 = !{!4, !4, i64 0}\n"
    "!7 = !{!5, !5, i64 0}\n"
    "!8 = !{!3, !3, i64 0}\n"
    "!9 = !{!\"pair\", !4, i64 0, !4, i64 4}\n"
    "!10 = !{!\"outer\", !5, i64 0, !9, i64 4}\n"
    "!11 = !{!\"other\", !4, i64 0}\n"
    "!12 = !{!9, !4, i64 0}\n"
    "!13 = !{!9, !4, i64 4}\n"
    "!14 = !{!10, !4, i64 8}\n"
    "!15 = !{!11, !4, i64 0}\n"
    "define i32 @alone(ptr noalias %a, ptr %b) {\n"
    "  %slot = alloca ptr  store ptr %a, ptr %slot  %copy = load ptr, ptr %slot\n"
    "  store i32 1, ptr %a  store i32 2, ptr %copy  %x = load i32, ptr %b  ret i32 %x\n"
    "}\n";

// `body` defines the i32 %r, which main returns. `filling` takes the place of each "$" in it.
static IrRun *run_body(const char *body, const char *filling, IrRunOptions options) {
  g_autoptr(GString) ir = g_string_new(NULL);
  g_string_printf(ir, "%sdefine i32 @main() {\n%s\nret i32 %%r\n}\n", PRELUDE, body);
  g_string_replace(ir, "$", filling, 0);
  g_autoptr(GBytes) text = text_bytes(ir->str);
  return ir_run_text("test.ll", text, options, NULL);
}

#define WIDENED "  %r = zext i1 %b to i32"

typedef struct {
  const char *body;
  const char *undefined;
  const char *message;
  const char *defined;
  int status; // of the defined twin
} Twins;

static const Twins TWINS[] = {
    {"%r = add nsw i32 2147483646, $", "2", "signed operation overflows", "1", 255},
    {"%r = sub nuw i32 3, $", "4", "unsigned operation overflows", "3", 0},
    {"%x = mul nsw i128 -18446744073709551616, $  %r = trunc i128 %x to i32", "9223372036854775809",
     "signed operation overflows", "9223372036854775808", 0},
    {"%r = lshr i32 -1, $", "32", "by the width of its type", "31", 1},
    {"%r = shl nuw i32 3, $", "31", "unsigned number loses bits", "30", 0},
    {"%r = shl nsw i32 1, $", "31", "signed number loses bits", "30", 0},
    {"%r = ashr exact i32 12, $", "3", "exact shift", "2", 3},
    {"%r = udiv exact i32 12, $", "5", "exact division", "4", 3},
    {"%r = urem i32 7, $", "0", "divides by zero", "4", 3},
    {"%r = srem i32 $, -1", "-2147483648", "least signed number by -1", "-2147483647", 0},
    {"%x = udiv i32 $  %r = add i32 0, 0", "1, poison", "the divisor is poison", "poison, 1", 0},
    {"%r = or disjoint i32 5, $", "1", "share a bit", "2", 7},
    {"%r = trunc nuw i64 $ to i32", "4294967296", "loses bits", "4294967295", 255},
    {"%r = zext nneg i8 $ to i32", "128", "'nneg' is negative", "127", 127},
    {"%b = icmp samesign ult i8 1, $" WIDENED, "-1", "signs differ", "2", 1},
    {"%r = call i32 @llvm.abs.i32(i32 -2147483648, i1 $)", "true", "absolute value", "false", 0},
    {"%r = call i32 @llvm.ctlz.i32(i32 0, i1 $)", "true", "zeros of zero", "false", 32},
    {"%r = fptoui double $ to i32", "-1.0", "does not fit", "-0.5", 0},
    {"%x = fdiv $ double 0.0, 0.0  %b = fcmp uno double %x, 0.0" WIDENED, "nnan", "'nnan'", "", 1},
    {"%r = extractelement <2 x i32> <i32 3, i32 4>, i32 $", "2", "past the last lane", "1", 4},
    {"%x = shufflevector <2 x i32> splat (i32 3), <2 x i32> poison, <2 x i32> <i32 0, i32 2>"
     "  %r = extractelement <2 x i32> %x, i32 $",
     "1", "is poison", "0", 3},
    {"%r = select i1 $, i32 poison, i32 2", "true", "is poison", "false", 2},
    {"%r = and i32 $, 0", "poison", "is poison", "undef", 0},
    {"%b = $ i1 poison\nbr i1 %b, label %a, label %a\na: %r = add i32 0, 0",
     "xor i1 true, poison ;", "the condition is poison", "freeze", 0},
    {"br i1 $, label %a, label %b\na: unreachable\nb: %r = add i32 0, 0", "true", "'unreachable'",
     "false", 0},
    {"%r = call i32 asm \"\", \"=r,0\"(i32 $)", "poison", "is poison", "9", 9},
    {"call void @llvm.assume(i1 $)  %r = add i32 0, 0", "false", "assumes", "true", 0},

    {"%p = getelementptr i32, ptr @two, i64 $  %r = load i32, ptr %p", "2", "past the end", "1", 6},
    {"%p = getelementptr inbounds i32, ptr @two, i64 $  %b = icmp ne ptr %p, null" WIDENED, "3",
     "leaves the bounds", "2", 1},
    {"%p = getelementptr $ i8, ptr @two, i64 -1  %b = icmp ne ptr %p, null" WIDENED, "nuw", "wraps",
     "nusw", 1},
    {"%x = call <3 x i32> @llvm.masked.load.v3i32.p0(ptr @two, <3 x i1> <i1 0, i1 1, i1 $>, <3 x "
     "i32> poison)  %r = extractelement <3 x i32> %x, i32 1",
     "1", "past the end", "0", 6},
    {"%r = load i32, ptr $", "null", "null pointer", "@fixed", 1},
    {"store i32 1, ptr $  %r = add i32 0, 0", "@fixed", "writes a constant", "@two", 0},
    {"%p = alloca i16  store i8 3, ptr %p  %x = load i16, ptr %p  %y = and i16 %x, $"
     "  %r = zext i16 %y to i32",
     "511", "uninitialised", "255", 3},
    {"%p = alloca i8  store $, ptr %p  %b = load i1, ptr %p" WIDENED, "i8 3", "uninitialised",
     "i1 true", 1},
    {"%p = alloca <2 x i32>  store <2 x i32> $, ptr %p  %r = load i32, ptr %p",
     "<i32 poison, i32 1>", "is poison", "<i32 1, i32 poison>", 1},
    {"%p = call ptr @$()  %r = load i32, ptr %p", "local", "outside of its lifetime", "global", 5},
    {"%p = alloca i32  call void @llvm.lifetime.$.p0(ptr %p)  store i32 1, ptr %p"
     "  %r = load i32, ptr %p",
     "end", "outside of its lifetime", "start", 1},
    {"%p = call ptr @malloc(i64 4)  call void @free(ptr $)  store i32 1, ptr %p"
     "  %r = load i32, ptr %p",
     "%p", "has been freed", "null", 1},
    {"%p = call ptr @malloc(i64 4)  call void @free(ptr $)  %r = add i32 0, 0", "@two",
     "never allocated", "%p", 0},
    {"%p = getelementptr i8, ptr @two, i64 4  call ptr @memcpy(ptr @two, ptr %p, i64 4)"
     "  %q = getelementptr i8, ptr @two, i64 $  call ptr @memcpy(ptr %q, ptr @two, i64 4)"
     "  %r = load i32, ptr @two",
     "3", "overlap", "4", 6},
    {"%p = getelementptr i8, ptr @two, i64 $  call ptr @strcpy(ptr %p, ptr @two)"
     "  %r = load i32, ptr @two",
     "1", "overlap", "4", 5},
    {"%p = getelementptr i8, ptr @two, i64 $  store i32 29477, ptr @two"
     "  %r = call i32 (ptr, ptr, ...) @sprintf(ptr %p, ptr @two, ptr @format)",
     "0", "over itself", "4", 2},

    {"%x = call i32 @same(i32 $ poison)  %r = add i32 0, 0", "noundef", "argument is poison", "",
     0},
    {"%r = call i32 @widen(i8 $ -1)", "signext", "another type or convention", "zeroext", 255},
    {"%r = call i32 @once(ptr $)", "@once", "'norecurse'", "@take", 0},
    {"%r = call i32 @llvm.cttz.i32(i32 0, i1 $)", "true", "zeros of zero", "false", 32},
    {"%r = call range(i32 0, $) i32 @same(i32 4)", "4", "'range'", "5", 4},
    {"store i32 $, ptr @two  %r = load i32, ptr @two, !range !0", "6", "'range'", "5", 5},
    {"%p = alloca i32  %x = load i32, ptr $, !noundef !1  %r = add i32 0, 0", "%p", "uninitialised",
     "@two", 0},
    {"%r = call i32 @take(ptr noundef nonnull $)", "null", "'nonnull'", "@two", 0},
    {"%r = call i32 @take(ptr noundef align $ @two)", "8", "less aligned", "4", 0},
    {"%r = call i32 @take(ptr dereferenceable($) @two)", "9", "'dereferenceable'", "8", 0},
    {"%r = call i32 @same($ 1)", "i64", "another type or convention", "i32", 1},
    {"%r = call $ i32 @same(i32 1)", "fastcc", "another type or convention", "ccc", 1},
    {"%r = call $ i32 @same(i32 1)", "signext", "another type or convention", "", 1},
    {"%r = call i32 $(i32 1)", "@two", "no function", "@same", 1},
    {"%r = call i32 (ptr, ...) @printf(ptr @format, $ 12)", "i64", "fit its format", "i32", 2},
};

static void each_undefined_behaviour_has_a_defined_twin(G_GNUC_UNUSED void **state) {
  for (size_t i = 0; i < G_N_ELEMENTS(TWINS); i++) {
    g_autoptr(IrRun) bad = run_body(TWINS[i].body, TWINS[i].undefined, (IrRunOptions){0});
    g_autoptr(IrRun) good = run_body(TWINS[i].body, TWINS[i].defined, (IrRunOptions){0});
    if (bad->ending != IR_UNDEFINED || good->ending != IR_EXITED || good->status != TWINS[i].status)
      fail_msg("%s\nundefined twin: %s\ndefined twin: %d, %s", TWINS[i].body, bad->message,
               good->status, good->message);
    assert_contains(bad->message, TWINS[i].message);
  }
}

static void each_lapse_has_a_defined_twin(G_GNUC_UNUSED void **state) {
  static const Twins LAPSES[] = {
      {"%p = alloca i32  %r = tail call i32 @take(ptr $)", "%p", "tail call", "@two", 0},
      {"%p = getelementptr i8, ptr @two, i64 2  %r = load i32, ptr %p, align $", "4",
       "less aligned", "2", 0},
      {"store i32 1, ptr @two, !tbaa !6  %r = load i32, ptr @two, !tbaa $", "!7", "strict aliasing",
       "!8", 1},
      {"store i32 1, ptr @two, !tbaa !6  store i32 2, ptr $  %r = load i32, ptr @two, !tbaa !7",
       "getelementptr (i32, ptr @two, i64 1)", "The store is in @main", "@two", 2},
      {"store i32 1, ptr @two, !tbaa !12  %r = load i32, ptr @two, !tbaa $", "!15",
       "strict aliasing", "!6", 1},
      {"store i32 1, ptr @two, !tbaa !14  %r = load i32, ptr @two, !tbaa $", "!12",
       "strict aliasing", "!13", 1},
      {"%p = getelementptr i32, ptr @two, i64 $  %r = call i32 @alone(ptr @two, ptr %p)", "0",
       "parameter 1 of @alone", "1", 6},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(LAPSES); i++) {
    g_autoptr(IrRun) bad = run_body(LAPSES[i].body, LAPSES[i].undefined, (IrRunOptions){0});
    g_autoptr(IrRun) good = run_body(LAPSES[i].body, LAPSES[i].defined, (IrRunOptions){0});
    assert_non_null(bad->lapse);
    assert_contains(bad->lapse, LAPSES[i].message);
    assert_null(good->lapse);
    assert_int_equal(good->status, LAPSES[i].status);
  }
}

static void what_cannot_be_run_is_named(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *body;
    IrEnding ending;
    const char *message;
  } CASES[] = {
      {"%r = call i32 asm \"nop\", \"=r\"()", IR_UNSUPPORTED, "inline assembly"},
      {"%x = call i64 @llvm.x86.rdtsc()", IR_UNSUPPORTED, "@llvm.x86.rdtsc"},
      {"%x = call double @sin(double 1.0)", IR_UNSUPPORTED, "@sin"},
      {"%r = load i32, ptr @elsewhere", IR_UNSUPPORTED, "@elsewhere"},
      {"%b = icmp eq ptr @perhaps, null", IR_UNSUPPORTED, "only the linker"},
      {"%x = fadd half 0.0, 0.0", IR_UNSUPPORTED, "fadd half"},
      {"%x = add <vscale x 2 x i8> poison, poison", IR_UNSUPPORTED, "vscale"},
      {"%x = add i8 0, 0  %r = extractelement <4 x i32> %x, i32 3", IR_UNSUPPORTED, "%x"},
      {"br label %a\na: br label %a\nb:", IR_PAST_LIMIT, "100000 steps"},
      {"%r = call i32 @forever()", IR_PAST_LIMIT, "nest"},
      {"%p = call ptr @malloc(i64 100000000)  store i8 0, ptr %p", IR_PAST_LIMIT, "memory"},
      {"%p = alloca [8000000 x i8]", IR_PAST_LIMIT, "stack"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(IrRun) run = run_body(CASES[i].body, "", (IrRunOptions){.step_limit = 100000});
    assert_int_equal(run->ending, CASES[i].ending);
    assert_contains(run->message, CASES[i].message);
  }
}

static void a_mirrored_run_differs_in_all_that_is_left_open(G_GNUC_UNUSED void **state) {
  static const char *const BODIES[] = {
      "%r = freeze i32 poison",
      "%r = ptrtoint ptr @two to i32",
      "%b = icmp ult ptr @two, @fixed" WIDENED,
      "%x = fdiv float 0.0, 0.0  %r = bitcast float %x to i32",
      "%x = fmul double 0x7FF4000000000000, 1.0  %y = bitcast double %x to i64"
      "  %z = lshr i64 %y, 51  %r = trunc i64 %z to i32",
      "%x = call double @llvm.fmuladd.f64(double 0.1, double 10.0, double -1.0)"
      "  %b = fcmp oeq double %x, 0.0" WIDENED,
  };
  for (size_t i = 0; i < G_N_ELEMENTS(BODIES); i++) {
    g_autoptr(IrRun) plain = run_body(BODIES[i], "", (IrRunOptions){0});
    g_autoptr(IrRun) mirrored = run_body(BODIES[i], "", (IrRunOptions){.mirrored = true});
    assert_int_equal(plain->ending, IR_EXITED);
    assert_int_not_equal(plain->status, mirrored->status);
  }
}

static void the_end_of_one_object_may_be_the_start_of_another(G_GNUC_UNUSED void **state) {
  const char *body = "%p = getelementptr i32, ptr @two, i64 $  %b = icmp eq ptr %p, @fixed" WIDENED;
  g_autoptr(IrRun) open = run_body(body, "2", (IrRunOptions){0});
  g_autoptr(IrRun) fixed = run_body(body, "1", (IrRunOptions){0});
  assert_non_null(open->choice);
  assert_null(fixed->choice);
}

static void a_number_from_addresses_may_depend_on_their_placement(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *body; // defines %b from %start and %end of one object, and %other of another
    bool is_open;
  } CASES[] = {
      {"%x = sub i64 %other, %start  %b = icmp eq i64 %x, 8", true},
      {"%x = sub i64 %end, %start  %b = icmp eq i64 %x, 8", false},
      {"%x = xor i64 %start, -1  %y = add i64 %x, %other  %b = icmp ult i64 %y, 32", true},
      {"%x = xor i64 %start, -1  %y = add i64 %x, %end  %b = icmp ult i64 %y, 32", false},
      {"%b = icmp ult i64 %other, %start", true},
      {"%p = getelementptr i32, ptr @two, i64 2  %b = icmp ugt ptr %p, @fixed", true},
      {"%b = icmp ult i64 %end, %start", false},
      {"%b = icmp eq i64 %other, %start", false},
      {"%x = and i64 %end, 7  %b = icmp eq i64 %x, 4", true},
      {"%x = and i64 %end, 3  %b = icmp eq i64 %x, 0", false},
      {"%x = urem i64 %end, 3  %b = icmp eq i64 %x, 0", true},
      {"%x = urem i64 %end, 4  %b = icmp eq i64 %x, 0", false},
      {"%x = trunc i64 %end to i3  %b = icmp eq i3 %x, 0", true},
      {"%x = trunc i64 %end to i2  %b = icmp eq i2 %x, 0", false},
      {"%x = sub i64 %other, %start  %y = add i64 %x, %start  %b = icmp eq i64 %y, %other", false},
      {"%b = icmp ult i64 %start, 4294967296", true},
      {"%b = icmp ugt i64 %start, -4096", false},
      {"%p = call ptr @memcpy(ptr @two, ptr @two, i64 0)  %x = ptrtoint ptr %p to i3"
       "  %b = icmp eq i3 %x, 0",
       true},
      {"%x = and i64 %start, 4  %p = getelementptr i8, ptr @two, i64 %x  %y = load i32, ptr %p"
       "  %b = icmp eq i32 %y, 5",
       true},
      {"%p = alloca ptr  store ptr @two, ptr %p  %x = load i32, ptr %p  %b = icmp eq i32 %x, 0",
       true},
      {"%p = alloca ptr  store ptr @two, ptr %p  %x = load <2 x i32>, ptr %p  store <2 x i32> %x, "
       "ptr %p  %y = load i64, ptr %p  %b = icmp eq i64 %y, %start",
       false},
      {"%b = icmp eq ptr @literal, @fixed", true},
      {"%b = icmp eq ptr @literal, @two", false},
      {"%b = icmp eq ptr @mergeable, @same", true},
      {"%b = icmp eq ptr @take, @same", false},
      {"%p = alloca {}  %q = alloca {}  %b = icmp eq ptr %p, %q", true},
      {"%p = alloca ptr  store ptr @two, ptr %p  %q = alloca ptr  store ptr @fixed, ptr %q"
       "  %x = call i32 @memcmp(ptr %p, ptr %q, i64 4)  %b = icmp eq i32 %x, 0",
       true},
      {"%p = alloca ptr  store ptr @two, ptr %p  %q = alloca ptr  store ptr @two, ptr %q"
       "  %x = call i32 @memcmp(ptr %p, ptr %q, i64 8)  %b = icmp eq i32 %x, 0",
       false},
      {"%x = icmp ult i64 %other, %start  %y = select i1 %x, i8 1, i8 2  %p = alloca i16"
       "  store i16 0, ptr %p  store i8 %y, ptr %p  %z = load i16, ptr %p  %b = icmp eq i16 %z, 1",
       true},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(IrRun) run =
        run_body("%start = ptrtoint ptr @two to i64  %other = ptrtoint ptr @fixed to i64"
                 "  %end = add i64 %start, 8  $" WIDENED,
                 CASES[i].body, (IrRunOptions){0});
    assert_int_equal(run->ending, IR_EXITED);
    if ((run->choice != NULL) != CASES[i].is_open)
      fail_msg("%s", CASES[i].body);
  }
}

static void the_data_layout_counts(G_GNUC_UNUSED void **state) {
  static const struct {
    const char *layout;
    int status;
  } CASES[] = {{"e-i64:64", 16 + 1}, {"e-p:32:32-i64:32", 12 + 1}, {"E-i64:64", 16 + 2}};
  for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *ir = g_strdup_printf(
        "target datalayout = \"%s\"\n"
        "define i8 @main() {\n"
        "  %%x = bitcast i16 513 to <2 x i8>\n"
        "  %%y = extractelement <2 x i8> %%x, i32 0\n"
        "  %%r = add i8 %%y, ptrtoint (ptr getelementptr ({ i8, i64 }, ptr null, i32 1) to i8)\n"
        "  ret i8 %%r\n"
        "}\n",
        CASES[i].layout);
    g_autoptr(GBytes) text = text_bytes(ir);
    g_autoptr(IrRun) run = ir_run_text("test.ll", text, (IrRunOptions){0}, NULL);
    assert_int_equal(run->status, CASES[i].status);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_undefined_behaviour_has_a_defined_twin),
      cmocka_unit_test(each_lapse_has_a_defined_twin),
      cmocka_unit_test(what_cannot_be_run_is_named),
      cmocka_unit_test(a_mirrored_run_differs_in_all_that_is_left_open),
      cmocka_unit_test(the_end_of_one_object_may_be_the_start_of_another),
      cmocka_unit_test(a_number_from_addresses_may_depend_on_their_placement),
      cmocka_unit_test(the_data_layout_counts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
