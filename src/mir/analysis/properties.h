// The properties of a function that llc infers from its body where the file does not state them.
#pragma once

#include "mir/model/function.h"

typedef enum {
  PROPERTY_NO_PHIS = 1 << 0,
  PROPERTY_SSA = 1 << 1,
  PROPERTY_NO_VIRTUAL_REGISTERS = 1 << 2,
} Property;

typedef unsigned Properties;

enum {
  PROPERTY_COUNT = 3,
  ALL_PROPERTIES = (1 << PROPERTY_COUNT) - 1,
};

// The field that states the property 1 << i.
extern const char *const PROPERTY_KEYS[PROPERTY_COUNT];

// The line of the first instruction that breaks the property; 0 if it holds.
uint32_t property_broken_at(const Function *function, Property property);
// Those of `asked` that hold. Each is computed apart from the others.
Properties properties_holding(const Function *function, Properties asked);
// Those that the function's fields say are true.
Properties properties_stated(const Function *function);
