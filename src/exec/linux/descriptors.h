// Open files, handed to another process through a socket. All of this is safe after fork().
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MOST_DESCRIPTORS_SENT = 6 };

// Does not wait. On failure, errno is set.
bool send_descriptors(int socket, const int *descriptors, size_t count);
// Waits for a message, whose descriptors take the lowest free numbers, in order. Returns how many
// it had, or -1 if the other end is shut.
int receive_descriptors(int socket);

// Closes `*descriptor` unless it is -1, and makes it -1.
void clear_descriptor(int *descriptor);
