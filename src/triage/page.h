#pragma once

#include "triage/summary.h"

// One HTML page that needs no other file. Without scripts it loses only sorting and filtering.
GBytes *page_render(const Summary *summary);
