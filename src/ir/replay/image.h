// The memory of a recorded call, as the globals of a program. Addresses that lie close together
// make one global, a *region*, and a word that holds such an address is taken for a pointer.
#pragma once

#include "ir/model/module.h"
#include "ir/replay/log.h"

typedef struct Image Image;

// Borrows both. NULL if the regions are too large.
Image *image_new(const IrModule *module, const Recording *recording);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

// The code that these functions append is for ir_add_code().

// Appends the definitions of the regions, once all events have been read.
void image_define(const Image *image, GString *out);
// A constant for that address, as a pointer to the type `pointee`.
const Phrase *image_address(const Image *image, uint64_t address, const Phrase *pointee);

// These take the events in order. A read shows what someone else must have written: the stores for
// that go to `first` if the call has not touched these bytes yet, and else to `latest`.
void image_read(Image *image, const Event *event, GString *first, GString *latest);
void image_write(Image *image, const Event *event);

// Appends the stores that put an argument or a result where image_value() points.
void image_set_value(const Image *image, const Event *event, GString *out);
const Phrase *image_value(const Image *image, const Phrase *pointee);
