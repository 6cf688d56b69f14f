#include "base/error.h"
#include "reduce/inspect.h"

GBytes *inspect_regions(const char *name, G_GNUC_UNUSED GBytes *text,
                        G_GNUC_UNUSED RegionFormat format, GError **error) {
  fail(error, ERROR_USAGE, "%s: regions are not implemented", name);
  return NULL;
}
