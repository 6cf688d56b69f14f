// How the other releases of llc on the PATH fare on the result.
#pragma once

#include "report/report.h"

// Appends a section with a table, if there is any other release.
bool releases_add(GString *page, const Reproduction *reproduction, GError **error);
