// Guesses from the names of physical registers.
#include "mir/model/target.h"

#include <stdlib.h>
#include <string.h>

// One underscore-separated part of a register's name: "r10d" is the bank "r" and the number 10.
typedef struct {
  Text bank;
  long number; // -1 if it has none
} Unit;

static bool take_unit(const char **name, Unit *unit) {
  if (!**name)
    return false;
  const char *digits = *name + strcspn(*name, "0123456789_");
  *unit = (Unit){{*name, digits}, g_ascii_isdigit(*digits) ? strtol(digits, NULL, 10) : -1};
  *name = digits + strcspn(digits, "_");
  *name += **name == '_';
  return true;
}

// The letters that x86's names for one register share: "a" for al, ah, ax, eax and rax.
static Text x86_stem(Text name) {
  if (text_length(name) == 3 && strchr("erh", *name.start))
    name.start++;
  if (text_length(name) >= 2 && strchr("lhx", name.end[-1]))
    name.end--;
  return name;
}

static bool same_text(Text first, Text second) {
  return text_length(first) == text_length(second) &&
         memcmp(first.start, second.start, text_length(first)) == 0;
}

// The family of banks that are views of the same registers, or 0.
static char family(Text bank) {
  if (text_length(bank) == 3 && bank.start[1] == 'm' && bank.start[2] == 'm')
    return 'm';
  if (text_length(bank) == 1 && strchr("wxr", *bank.start))
    return 'x';
  return text_length(bank) == 1 && strchr("bhsdqzvf", *bank.start) ? 'v' : 0;
}

// On ARM and Hexagon, a d register is a pair of s or r registers, and a q register a pair of those.
static bool is_half_of(Unit half, Unit pair) {
  return text_length(half.bank) == 1 && text_length(pair.bank) == 1 &&
         ((*pair.bank.start == 'd' && strchr("sr", *half.bank.start)) ||
          (*pair.bank.start == 'q' && *half.bank.start == 'd')) &&
         half.number / 2 == pair.number;
}

static bool units_alias(Unit first, Unit second) {
  if (first.number < 0 || second.number < 0)
    return first.number == second.number && same_text(x86_stem(first.bank), x86_stem(second.bank));
  if (is_half_of(first, second) || is_half_of(second, first))
    return true;
  return first.number == second.number &&
         (same_text(first.bank, second.bank) ||
          (family(first.bank) && family(first.bank) == family(second.bank)));
}

// A suffix such as the "lo16" of $vgpr0_lo16 or the "d" of $f0_d is no register of its own.
static bool is_suffix(Unit unit) {
  return text_starts_with_any(unit.bank, "lo hi") ||
         text_length(unit.bank) < 1 + (size_t)(unit.number < 0);
}

// AArch64 calls three registers by their role, and their lower halves otherwise.
static bool is_role_of(const Phrase *role, const Phrase *half) {
  return role->length == 3 && ((phrase_is(role, "$fp") && phrase_is(half, "$w29")) ||
                               (phrase_is(role, "$lr") && phrase_is(half, "$w30")) ||
                               (phrase_is(role, "$sp") && phrase_is(half, "$wsp")));
}

bool registers_may_alias(const Phrase *first, const Phrase *second) {
  if (first == second || is_role_of(first, second) || is_role_of(second, first))
    return true;
  Unit one;
  Unit other;
  for (const char *a = atom_spelling(first); take_unit(&a, &one);)
    for (const char *b = atom_spelling(second); !is_suffix(one) && take_unit(&b, &other);)
      if (units_alias(one, other))
        return true;
  return false;
}

static bool register_is_numbered(const Phrase *name) {
  return strpbrk(name->text, "0123456789") != NULL;
}

bool register_is_special(const Phrase *name) {
  Text stem = x86_stem((Text){atom_spelling(name), name->text + name->length});
  return !register_is_numbered(name) && !text_in(stem, "a b c d si di bp");
}

static const char *skip_digits(const char *text) {
  return text + strspn(text, "0123456789");
}

bool registers_may_alias_unseen(const Phrase *first, const Phrase *second) {
  if (!register_is_numbered(first) || !register_is_numbered(second))
    return false;
  // Names that differ only in their numbers are of one kind.
  const char *a = first->text;
  const char *b = second->text;
  for (; *a && *a == *b; b = skip_digits(b + 1))
    a = skip_digits(a + 1);
  return *a != *b;
}
