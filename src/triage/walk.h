#pragma once

#include <glib.h>

// The names, relative to `folder`, of all that is under it and is not a folder that can be listed,
// in an order that is the same on any machine. Follows symbolic links. Leaves out hidden folders
// and the folder `output`. Fails if `folder` cannot be listed, or is `output` itself.
GPtrArray *walk_folder(const char *folder, const char *output, GError **error);
