// A pipeline of the optimiser, as the text that -passes takes: "function(sroa,gvn<no-pre>),inline".
// A name before brackets is an *adaptor*. Any other is a pass, and passes are numbered from 0 in
// the order of the text. The caller frees each result.
#pragma once

#include "text/phrase.h"

// With their parameters.
GStrv pipeline_passes(const char *pipeline);
size_t pipeline_length(const char *pipeline);
// Whether it has a name that stands for many passes, such as "default<O2>".
bool pipeline_has_alias(const char *pipeline);
// A pass without its parameters.
char *pipeline_pass_name(const char *pass);

// In both, an adaptor goes with its last pass. With no pass left, the result is empty.
char *pipeline_without(const char *pipeline, Span passes);
char *pipeline_only(const char *pipeline, Span passes);

// The pipeline with one thing left to opt's defaults: an adaptor, a list of parameters or a single
// parameter. `index` counts these things, and past the last the result is NULL.
char *pipeline_plainer(const char *pipeline, size_t index);

// Which of `names` is meant by `label`, or NULL. Up to release 21, opt's messages call a pass by
// its class: "IndVarSimplifyPass" is "indvars". This is a guess from the letters that they share.
const char *pipeline_name_for(const char *label, const char *const *names);
