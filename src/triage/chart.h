#pragma once

#include "triage/bucket.h"

// How many colours the style sheet has for lines, as the classes "series0" and on.
enum { CHART_COLOURS = 5 };

// Appends an SVG chart of size against time, with a line for each reduction of the bucket. At least
// one must have a reproducer.
void chart_add(GString *page, const Bucket *bucket);
