#include "stages/blame/symptom.h"

#include "ir/edit/compose.h"
#include "ir/model/parse.h"
#include "ir/model/print.h"
#include "ir/model/syntax.h"
#include "ir/run/layout.h"
#include "oracle/wrong_result.h"
#include "stages/work.h"

#include <gmp.h>

enum { STATUS_OF_SIGNALS = 128, WORD_BITS = 64 };

// One comparison in main.
typedef struct {
  const Phrase *name; // of the value, before any bitcast
  const Type *type;   // of that
  const Phrase *right;
  const Phrase *load; // the text of the load that gives it, or NULL
} Comparison;

typedef struct {
  IrModule *module;
  Layout *layout;
  GPtrArray *lines; // of the new main
  GArray *comparisons;
  const Phrase *call;
} Reader;

G_GNUC_PRINTF(2, 3) static const char *emit(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const Phrase *name = intern_printf(reader->module->arena, "%%shown.%u", reader->lines->len);
  g_ptr_array_add(reader->lines, (void *)ir_instruction_new(reader->module, name,
                                                            ir_code(reader->module, "%s", text)));
  return name->text;
}

// The value in hexadecimal, and a line break.
static void emit_printing(Reader *reader, const char *value, unsigned bits) {
  unsigned width = (unsigned)round_up(bits, WORD_BITS) + WORD_BITS;
  const char *wide = emit(reader, "zext i%u %s to i%u", bits, value, width);
  for (unsigned shift = width - WORD_BITS; shift > 0;) {
    shift -= WORD_BITS;
    const char *shifted = emit(reader, "lshr i%u %s, %u", width, wide, shift);
    const char *word = emit(reader, "trunc i%u %s to i64", width, shifted);
    emit(reader,
         "call i32 (i8*, ...) @printf(i8* bitcast ([8 x i8]* @shown.format to i8*), i64 %s)", word);
  }
  emit(reader, "call i32 @putchar(i32 10)");
}

// Of a pointer, only whether it is wrong is printed.
static void read_comparison(Reader *reader, GHashTable *definitions, const IrInstruction *line) {
  const IrOperand *value = &line->operands[0];
  const Type *type = layout_type(reader->layout, value->type);
  bool is_integer = type->kind == TYPE_INTEGER;
  emit_printing(reader, is_integer ? value->value->text : line->name->text,
                is_integer ? type->bits : 1);
  const IrInstruction *source = g_hash_table_lookup(definitions, value->value);
  if (source && source->opcode == IR_CAST) {
    value = &source->operands[0];
    source = g_hash_table_lookup(definitions, value->value);
  }
  Comparison comparison = {value->value, layout_type(reader->layout, value->type),
                           line->operands[1].value,
                           source && source->opcode == IR_LOAD ? source->text : NULL};
  g_array_append_val(reader->comparisons, comparison);
}

// The program, with a main that also prints each value that it compares.
static GBytes *printing_program(Reader *reader, size_t main) {
  IrModule *module = reader->module;
  IrBody body = entity_body(ir_entity(module, main));
  g_autoptr(GHashTable) definitions = phrase_table_new();
  for (size_t i = 0; i < body.count; i++) {
    const IrInstruction *line = body.lines[i];
    g_ptr_array_add(reader->lines, (void *)line);
    phrase_table_put(definitions, line->name, line);
    if (line->opcode == IR_CALL && !reader->call)
      reader->call = phrase_slice(module->arena, line->text, (Span){1, line->text->count});
    if (line->opcode == IR_COMPARE && reader->call && word_is(line->text, 1, "ne") &&
        !ir_is_local(line->operands[1].value))
      read_comparison(reader, definitions, line);
  }
  ir_set_body(module, main, reader->lines);
  ir_add_code(module, "@shown.format = constant [8 x i8] c\"%016llx\\00\"\n"
                      "declare i32 @printf(i8*, ...)\n"
                      "declare i32 @putchar(i32)\n");
  return ir_print(module);
}

// An integer as IR has it, with its sign. A float is given by its bits.
static void append_lane(GString *out, const mpz_t number, const Type *type, size_t position) {
  mpz_t lane;
  mpz_init(lane);
  mpz_fdiv_q_2exp(lane, number, position * type->bits);
  mpz_fdiv_r_2exp(lane, lane, type->bits);
  bool is_float = type->lane->kind == TYPE_FLOAT;
  if (!is_float && type->bits > 1 && mpz_tstbit(lane, type->bits - 1))
    mpz_cdiv_r_2exp(lane, lane, type->bits);
  g_autofree char *digits = g_malloc(mpz_sizeinbase(lane, 2) + 2);
  g_string_append_printf(out, "%s%s", is_float ? "bits 0x" : "",
                         mpz_get_str(digits, is_float ? 16 : 10, lane));
  mpz_clear(lane);
}

static char *spell(const Layout *layout, const Type *type, const char *digits, int base) {
  mpz_t number;
  mpz_init(number);
  if (mpz_set_str(number, digits, base) != 0)
    mpz_set_ui(number, g_str_equal(digits, "true"));
  GString *text = g_string_new(type->kind == TYPE_VECTOR ? "<" : "");
  for (size_t i = 0; i < type->lanes; i++) {
    g_string_append(text, i ? ", " : "");
    append_lane(text, number, type, layout->big_endian ? type->lanes - 1 - i : i);
  }
  mpz_clear(number);
  return g_string_free(g_string_append(text, type->kind == TYPE_VECTOR ? ">" : ""), false);
}

// Appends the values that are wrong in `output`, and returns whether there is any.
static bool add_values(GString *out, const Reader *reader, const char *output) {
  g_auto(GStrv) lines = g_strsplit(output, "\n", 0);
  size_t before = out->len;
  for (size_t i = 0; i < reader->comparisons->len && i + 1 < g_strv_length(lines); i++) {
    const Comparison *value = &g_array_index(reader->comparisons, Comparison, i);
    bool is_pointer = value->type->kind == TYPE_POINTER;
    g_autofree char *right = is_pointer
                                 ? g_strdup(value->right->text)
                                 : spell(reader->layout, value->type, value->right->text, 10);
    g_autofree char *wrong = is_pointer
                                 ? g_strdup(strchr(lines[i], '1') ? "another address" : right)
                                 : spell(reader->layout, value->type, lines[i], 16);
    if (g_str_equal(right, wrong))
      continue;
    if (value->load)
      g_string_append_printf(out, "then:  %s = %s\n", value->name->text, value->load->text);
    g_string_append_printf(out, "right: %s is %s\nwrong: %s is %s\n", value->name->text, right,
                           value->name->text, wrong);
  }
  return out->len > before;
}

static void add_native_run(GString *out, const Reader *reader, Checker *checker,
                           const Command *command, GBytes *program) {
  const Run *run = checker_try(checker, command, program, &IR_LANGUAGE, NULL) == CANNOT_TELL
                       ? NULL
                       : checker->last->run;
  if (run && add_values(out, reader, run->out->str))
    return;
  bool crashes = run && (run->ending == ENDING_SIGNAL || run->code >= STATUS_OF_SIGNALS);
  g_string_append_printf(out, "right: main returns 0\nwrong: %s\n",
                         run && run->ending == ENDING_TIMEOUT ? "the program does not end"
                         : crashes                            ? "the program crashes"
                                                              : "it does not");
}

// Returns whether the run was undefined before any value was wrong.
static bool add_interpreted_run(GString *out, const Reader *reader, Checker *checker,
                                const Command *command, GBytes *program) {
  g_autoptr(Command) printer = command_copy(command);
  command_print_text(printer);
  g_autoptr(GBytes) optimised =
      print_with(checker->runner, printer, program, IR_LANGUAGE.suffix, NULL);
  g_autoptr(IrRun) run =
      optimised ? ir_run_text("", optimised, run_options(checker->runner), NULL) : NULL;
  if (run && add_values(out, reader, run->output->str))
    return false;
  bool is_undefined = run && run->ending == IR_UNDEFINED;
  g_string_append_printf(
      out, "right: main returns 0\nwrong: %s%s\n",
      is_undefined ? "the pass adds undefined behaviour, which a native run need not show: " : "",
      run && run->message ? run->message : "it does not");
  return is_undefined;
}

char *describe_symptom(Checker *checker, const Command *command, GBytes *ir,
                       bool *is_only_undefined) {
  g_autoptr(IrModule) module = ir_parse_file("", ir, NULL);
  size_t main = module ? ir_position_of(module, intern(module->arena, "@main")) : 0;
  if (main == ir_length(module))
    return g_strdup("");
  ir_prefer_typed_pointers(module);
  g_autoptr(IrIndex) index = ir_index_new(module);
  g_autoptr(Layout) layout = layout_new(index);
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  g_autoptr(GArray) comparisons = g_array_new(false, false, sizeof(Comparison));
  Reader reader = {module, layout, lines, comparisons, NULL};
  g_autoptr(GBytes) program = printing_program(&reader, main);
  GString *out = g_string_new(NULL);
  if (reader.call)
    g_string_append_printf(out, "call:  %s\n", reader.call->text);
  if (command->kind == COMMAND_OPT)
    *is_only_undefined = add_interpreted_run(out, &reader, checker, command, program);
  else
    add_native_run(out, &reader, checker, command, program);
  return g_string_free(out, false);
}
