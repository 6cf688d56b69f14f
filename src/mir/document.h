// IR as the first document of a .mir file.
#pragma once

#include <glib.h>

// A .mir file with no machine function: "--- |", the IR indented, and "...".
GBytes *ir_as_mir_document(GBytes *ir);
// The IR module of a .mir file, as a .ll file. An ERROR_INPUT if it has none.
GBytes *ir_of_mir_document(const char *name, GBytes *text, GError **error);
