// An interpreter for LLVM IR. It says what a program must do, or where it does something undefined,
// and needs no compiler for that. docs/interpreter.md lists what it runs and what it checks.
//
// The module's `target datalayout` and `target triple` say which machine it is. The module need not
// be valid: what makes no sense is IR_UNSUPPORTED.
#pragma once

#include "base/stop.h"
#include "ir/model/module.h"

typedef enum {
  IR_EXITED,      // `main` returned, or `exit` was called
  IR_ABORTED,     // by `abort`, a failed assertion or `llvm.trap`
  IR_UNDEFINED,   // the program did what LLVM gives no meaning to
  IR_UNSUPPORTED, // it came to something that the interpreter cannot run
  IR_PAST_LIMIT,  // on steps, memory, output or nested calls; or it was stopped or out of time
} IrEnding;

enum {
  IR_STEP_LIMIT = 200 * 1000 * 1000,
  IR_MEMORY_LIMIT = 512 << 20,
  IR_STACK_LIMIT = 7 << 20, // a program that needs more may well crash when it is compiled rightly
  IR_OUTPUT_LIMIT = 8 << 20,
  IR_CALL_DEPTH_LIMIT = 4000,
};

// Functions of the C and C++ libraries.
#define IR_FREEING_FUNCTIONS "@free @_ZdlPv @_ZdaPv @_ZdlPvm @_ZdaPvm @_ZdlPvj @_ZdaPvj"
#define IR_ABORTING_FUNCTIONS "@abort @__assert_fail"

// In a function with one of these, a right compiler may round otherwise than the interpreter does.
#define IR_LOOSE_ATTRIBUTES                                                                        \
  "\"unsafe-fp-math\" \"no-nans-fp-math\" \"no-infs-fp-math\" \"no-signed-zeros-fp-math\" "        \
  "\"approx-func-fp-math\" \"less-precise-fpmad\" \"reciprocal-estimates\" "                       \
  "\"denormal-fp-math\" \"denormal-fp-math-f32\""

// Zero is each field's default.
typedef struct {
  uint64_t step_limit; // instructions; 0: IR_STEP_LIMIT
  // LLVM leaves some things open: addresses, what `freeze` makes of poison, the bits of a NaN, and
  // whether `llvm.fmuladd` rounds once or twice. A mirrored run settles each the opposite way. So
  // what differs between a plain run and a mirrored one is not fixed by the program.
  bool mirrored;
  bool keeps_values;      // for ir_run_value()
  uint64_t recorded_call; // the serial of a call; see ir/run/record.h
  const Stop *stop;
  gint64 deadline; // by g_get_monotonic_time(); 0: none
} IrRunOptions;

// One call of a function that the module defines.
typedef struct {
  const Phrase *function;
  uint64_t serial; // from 1, in the order in which calls start
  uint64_t start;  // how many steps came before it
  uint64_t steps;  // with those of its callees
  size_t rank;     // how many calls of this function are listed before it
} IrCall;

typedef struct Vm Vm;

typedef struct {
  IrEnding ending;
  int status;      // with IR_EXITED
  GString *output; // what it wrote to stdout
  char *message;   // unless it exited: the cause, the place and the instruction, on several lines
  uint64_t steps;
  // The first *choice*, as a message, or NULL: the run went by a value that LLVM leaves open, as a
  // branch on a frozen value does. A right compiler may choose otherwise.
  char *choice;
  char *loose_math; // the place of the first instruction whose rounding was left open, or NULL
  // The first *lapse*, as a message, or NULL: an access that is misaligned, or that breaks the
  // rules on aliasing. That is undefined too, but common and mostly harmless, so the run goes on.
  char *lapse;
  // Of IrCall: a sample of those that returned. It has the first few of each function, ever fewer
  // of its later ones, and each that reached a block for the first time.
  GArray *calls;
  Vm *vm;
} IrRun;

// Runs the module's constructors and `@main`.
IrRun *ir_run(const IrModule *module, IrRunOptions options);
// The same for a text. NULL, with an ERROR_INPUT, if that cannot be parsed.
IrRun *ir_run_text(const char *name, GBytes *text, IrRunOptions options, GError **error);
void ir_run_free(IrRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IrRun, ir_run_free)

// Whether the interpreter has a function of the library by this name, such as "@malloc".
bool ir_run_has_function(const Phrase *name);

// Values and blocks go by the names that ir_function_open() gives them.

typedef enum { IR_FIRST_TIME, IR_LAST_TIME } IrTime;

// The constant that an instruction gave. NULL if it never ran, or if its value was poison, had
// unknown bits, depended on where objects lie, or was the address of something that is no global.
const Phrase *ir_run_value(const IrRun *run, const Phrase *function, const Phrase *value,
                           IrTime time);
// For a test in the `recorded_call` whose answer depended on where objects lie: its last such
// answer, "true" or "false". NULL for any other instruction.
const char *ir_run_placed_answer(const IrRun *run, const Phrase *function, const Phrase *value);
// Whether the run ever went from this block to the successor that is this operand of its
// terminator.
bool ir_run_took_edge(const IrRun *run, const Phrase *function, const Phrase *label,
                      size_t operand);
