#pragma once

#include <glib.h>

// Appends `format`, which is markup. Every argument is escaped, and may hold any bytes.
void html_add(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
