// A bug that needs register pressure needs many values to be live, but not an instruction for each.
// This pass makes them operands of a few neutral instructions, as handwritten tests do.
#include "mir/analysis/def_use.h"
#include "mir/edit/instructions.h"
#include "mir/edit/neutral.h"
#include "mir/model/flow.h"
#include "mir/passes/passes.h"

#include <string.h>

// The pass runs only if there are so many instructions to fold and carried registers together. With
// fewer there is hardly any register pressure, and real instructions are easier to read.
enum { FEWEST_TO_FOLD = 3 };

static bool is_foldable(const DefUse *def_use, const Block *block, size_t index) {
  const Instruction *instruction = block_at(block, index);
  bool has_virtual = false;
  for (size_t i = 0; i < instruction->count; i++) {
    const Register *reg = def_use_find(def_use, instruction->operands[i].value);
    if (reg && reg->type)
      return false;
    has_virtual |= reg != NULL;
  }
  if (is_in_bundle(block, index))
    return false;
  if (instruction->kind == INSTRUCTION_IMPLICIT_DEF || instruction_is_carrier(instruction))
    return true;
  return has_virtual &&
         (instruction->kind == INSTRUCTION_OTHER || instruction->kind == INSTRUCTION_COPY) &&
         !instruction_find(instruction, OPERAND_REGISTER_MASK) &&
         !instruction_receives_value(instruction) && !block_is_terminator(block, index);
}

// The registers that one carrier is to take over, each once.
typedef struct {
  GArray *operands;
  GHashTable *seen[2]; // by whether defined
} Cargo;

static Cargo cargo_new(void) {
  return (Cargo){g_array_new(false, false, sizeof(Operand)),
                 {phrase_table_new(), phrase_table_new()}};
}

static void cargo_clear(Cargo *cargo) {
  g_array_unref(cargo->operands);
  g_hash_table_unref(cargo->seen[false]);
  g_hash_table_unref(cargo->seen[true]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cargo, cargo_clear)

// A physical register is taken over only from an instruction whose sole job is to read or define
// it.
static bool is_carried(const Instruction *instruction, const Operand *operand) {
  bool stand_in =
      instruction->kind == INSTRUCTION_IMPLICIT_DEF || instruction_is_neutral(instruction);
  return operand_is_virtual(operand) || (stand_in && operand_is_physical(operand));
}

static void load(Cargo *cargo, const Operand *operand) {
  if (phrase_set_add(cargo->seen[operand_is_def(operand)], operand->value) ||
      operand->subregister) {
    Operand carried = as_implicit(*operand);
    g_array_append_val(cargo->operands, carried);
  }
}

static void load_reads(Cargo *cargo, const Instruction *instruction) {
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    if (operand_is_use(operand) && operand_reads(operand) && is_carried(instruction, operand) &&
        !g_hash_table_contains(cargo->seen[true], operand->value))
      load(cargo, operand);
  }
}

static bool is_named_outside(const Register *reg, const Block *block, Span run) {
  for (const Site *site = reg->first; site; site = site->next)
    if (site->block != block || site->index < run.start || site->index >= run.end)
      return true;
  return false;
}

// Loads those that something names outside `run`.
static void load_results(Cargo *cargo, const DefUse *def_use, const Block *block, size_t index,
                         Span run) {
  const Instruction *instruction = block_at(block, index);
  for (size_t i = 0; i < instruction->count; i++) {
    const Operand *operand = &instruction->operands[i];
    const Register *reg = def_use_find(def_use, operand->value);
    if (!operand_is_def(operand) || !is_carried(instruction, operand))
      continue;
    if (reg && !is_named_outside(reg, block, run))
      phrase_set_add(cargo->seen[true], operand->value);
    else
      load(cargo, operand);
  }
}

// Marks what the carrier has already, so that it is not loaded again.
static void note_operands(Cargo *cargo, const Instruction *carrier) {
  for (size_t i = 0; i < carrier->count; i++)
    phrase_set_add(cargo->seen[operand_is_def(&carrier->operands[i])], carrier->operands[i].value);
}

// The instruction before `index`, but for the ends of call sequences; SIZE_MAX if there is none.
static size_t previous(const Block *block, size_t index) {
  while (index > 0 && block_at(block, index - 1)->kind == INSTRUCTION_CALL_FRAME)
    index--;
  return index - 1;
}

typedef struct {
  Edit *edit;
  const DefUse *def_use;
  const Instruction *neutral;
} Folder;

static void unload(Block *block, size_t index, const Cargo *cargo) {
  block_replace(block, index,
                instruction_with_more_operands(block_at(block, index), cargo->operands));
}

// Flags the run for deletion, and adds its carrier to `insertions`. A return is its own carrier.
static void fold_run(Folder *folder, Block *block, Span run, bool *doomed, GArray *insertions) {
  bool returns = instruction_is_return(block_at(block, run.end - 1));
  g_auto(Cargo) cargo = cargo_new();
  if (returns)
    note_operands(&cargo, block_at(block, --run.end));
  for (size_t i = run.start; i < run.end; i++) {
    doomed[i + insertions->len] = block_at(block, i)->kind != INSTRUCTION_CALL_FRAME;
    load_reads(&cargo, block_at(block, i));
    load_results(&cargo, folder->def_use, block, i, returns ? (Span){0, 0} : run);
  }
  for (unsigned i = cargo.operands->len; returns && i-- > 0;)
    if (operand_is_def(&g_array_index(cargo.operands, Operand, i)))
      g_array_remove_index(cargo.operands, i);
  if (returns)
    unload(block, run.end, &cargo);
  if (returns || cargo.operands->len == 0)
    return;
  Insertion carrier = {run.end, instruction_with_more_operands(folder->neutral, cargo.operands)};
  g_array_append_val(insertions, carrier);
}

// An item is an instruction that can join the one before it.
static bool can_join_previous(const DefUse *def_use, const Block *block, size_t index) {
  size_t before = previous(block, index);
  return before != SIZE_MAX && is_foldable(def_use, block, index) &&
         is_foldable(def_use, block, before) && !instruction_is_return(block_at(block, before));
}

static void fold_runs(Folder *folder, Block *block) {
  size_t length = block_length(block);
  g_autoptr(GArray) runs = g_array_new(false, false, sizeof(Span));
  for (size_t i = 0; i < length; i++) {
    if (!can_join_previous(folder->def_use, block, i) || !choose(folder->edit))
      continue;
    Span *last = runs->len > 0 ? &g_array_index(runs, Span, runs->len - 1) : NULL;
    if (last && last->end == previous(block, i) + 1)
      last->end = i + 1;
    else
      g_array_append_vals(runs, &(Span){previous(block, i), i + 1}, 1);
  }
  g_autofree bool *doomed = g_new0(bool, length + runs->len + 1); // by index after the insertions
  g_autoptr(GArray) insertions = g_array_new(false, false, sizeof(Insertion));
  for (size_t i = 0; i < runs->len; i++)
    fold_run(folder, block, g_array_index(runs, Span, i), doomed, insertions);
  block_insert_all(block, insertions);
  delete_instructions(folder->edit->function, block, doomed);
}

// Two instructions of a function, and so all that lies between them in the layout.
typedef struct {
  Point first;
  Point last;
} Stretch;

static const Instruction *instruction_at(const Function *function, Point point) {
  return block_at(function_at(function, point.block), point.index);
}

// Moves on to the next instruction in the layout; there must be one.
static Point step(const Function *function, Point point) {
  for (point.index++; point.index >= block_length(function_at(function, point.block));)
    point = (Point){point.block + 1, 0};
  return point;
}

static bool is_same_point(Point first, Point second) {
  return first.block == second.block && first.index == second.index;
}

// From the first foldable instruction to the last, or from the first carrier to the last. False
// unless a foldable instruction lies between them.
static bool find_stretch(const Folder *folder, bool carriers_only, Stretch *stretch) {
  size_t count = 0; // of the foldable instructions from the first on
  size_t within = 0;
  FOR_EACH_INSTRUCTION (folder->edit->function, block, i) {
    const Instruction *instruction = block_at(block, i);
    bool returns = instruction_is_return(instruction);
    bool is_end = !carriers_only || instruction_is_carrier(instruction);
    if (!is_foldable(folder->def_use, block, i) || (count == 0 && (!is_end || returns)))
      continue;
    if (count++ == 0)
      stretch->first = (Point){block->position, i};
    if (is_end) {
      stretch->last = (Point){block->position, i};
      within = count;
    }
  }
  return within > 2;
}

// Makes the instruction at `point` a carrier of its own registers and those of `cargo`.
static void fold_into_end(Folder *folder, Point point, Cargo *cargo, GHashTable *folded) {
  Block *block = function_at(folder->edit->function, point.block);
  if (instruction_is_return(block_at(block, point.index))) {
    unload(block, point.index, cargo);
    return;
  }
  load_reads(cargo, block_at(block, point.index));
  load_results(cargo, folder->def_use, block, point.index, (Span){0, 0});
  g_hash_table_add(folded, block_edit(block, point.index));
  block_insert(block, point.index + 1,
               instruction_with_more_operands(folder->neutral, cargo->operands));
}

// The results of the chosen instructions move to the stretch's start, and their reads to its end.
// Live ranges only grow by this, and the higher pressure may let other things go.
static void fold_outwards(Folder *folder, Stretch stretch) {
  Function *function = folder->edit->function;
  g_auto(Cargo) results = cargo_new();
  g_auto(Cargo) reads = cargo_new();
  if (instruction_is_return(instruction_at(function, stretch.last)))
    note_operands(&reads, instruction_at(function, stretch.last));
  g_autoptr(GHashTable) folded = g_hash_table_new(NULL, NULL);
  for (Point at = step(function, stretch.first); !is_same_point(at, stretch.last);
       at = step(function, at)) {
    Block *block = function_at(function, at.block);
    if (is_foldable(folder->def_use, block, at.index) &&
        !instruction_is_return(block_at(block, at.index)) && choose(folder->edit)) {
      load_reads(&reads, block_at(block, at.index));
      load_results(&results, folder->def_use, block, at.index, (Span){0, 0});
      g_hash_table_add(folded, block_edit(block, at.index));
    }
  }
  if (!folder->edit->choice->changed)
    return;
  fold_into_end(folder, stretch.last, &reads, folded);
  fold_into_end(folder, stretch.first, &results, folded);
  delete_instructions_in(function, folded);
}

static size_t count_joinable(const Function *function, const DefUse *def_use) {
  size_t count = 0;
  FOR_EACH_INSTRUCTION (function, block, i)
    count += can_join_previous(def_use, block, i);
  return count;
}

static size_t count_carried(const Function *function) {
  size_t count = 0;
  FOR_EACH_INSTRUCTION (function, block, i) {
    const Instruction *instruction = block_at(block, i);
    bool neutral = instruction_is_neutral(instruction);
    for (size_t j = 0; neutral && j < instruction->count; j++)
      count += instruction->operands[j].kind == OPERAND_REGISTER;
  }
  return count;
}

// The alternatives are those of these that the function allows: to fold runs of neighbours, to fold
// outwards to the carriers that there are, and to fold outwards as far as can be.
void reduce_by_folding(Edit *edit) {
  Function *function = edit->function;
  g_autoptr(DefUse) def_use = def_use_new(function);
  size_t joinable = count_joinable(function, def_use);
  size_t carried = count_carried(function);
  if (joinable + carried < FEWEST_TO_FOLD)
    return;
  g_autoptr(Instruction) neutral = neutral_new(function);
  Folder folder = {edit, def_use, neutral};
  Stretch stretches[2];
  size_t count = find_stretch(&folder, true, &stretches[0]);
  if (carried > 0 && find_stretch(&folder, false, &stretches[count]))
    count += count == 0 || memcmp(&stretches[0], &stretches[1], sizeof(Stretch)) != 0;
  size_t skipped = joinable > 0;
  if (edit->choice->alternative < skipped)
    for (size_t i = 0; i < function_length(function); i++)
      fold_runs(&folder, function_at(function, i));
  else if (edit->choice->alternative - skipped < count)
    fold_outwards(&folder, stretches[edit->choice->alternative - skipped]);
}
