// The properties of a function that llc infers from its body where the file does not state them.
#pragma once

#include "mir/model/function.h"

typedef enum {
  PROPERTY_NO_PHIS,
  PROPERTY_SSA,
  PROPERTY_NO_VIRTUAL_REGISTERS,
  PROPERTY_COUNT
} Property;

// The line of the first instruction that breaks the property; 0 if it holds.
uint32_t property_broken_at(const Function *function, Property property);

static inline bool function_has(const Function *function, Property property) {
  return property_broken_at(function, property) == 0;
}
