#pragma once

#include "text/phrase.h"

// Whether two physical registers may overlap, told from their names: $w0 and $x0, $al and $rax,
// $vgpr1 and $vgpr0_vgpr1. A wrong yes leaves a needless flag or live-in for a later pass to drop;
// a wrong no leaves a candidate that the verifier rejects.
bool registers_may_alias(const Phrase *first, const Phrase *second);
