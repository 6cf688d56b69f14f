// Each NAME_fuzz.c here is a libFuzzer harness. It aborts where a parser breaks a promise.
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
