#pragma once

#include "llc/response.h"
#include "triage/digest.h"

// The id under which release 1.0 stored this failure.
Digest coarse_id(const Response *response);
