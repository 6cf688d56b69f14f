// Machine IR as the driver sees it. Its models are of the type Module.
#pragma once

#include "text/language.h"

extern const Language MIR_LANGUAGE;
