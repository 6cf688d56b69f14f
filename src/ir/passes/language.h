#pragma once

#include "text/language.h"

// Its models are of type IrModule.
extern const Language IR_LANGUAGE;
