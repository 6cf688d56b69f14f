// Open files, handed to another process through a socket. All of this is safe after fork().
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MOST_DESCRIPTORS_SENT = 6 };

typedef struct {
  void *data;
  size_t size; // never 0
  int *descriptors;
  size_t descriptor_count;
} Message;

// Two sockets that are connected to each other. On failure, errno is set.
bool open_sockets(int *ours, int *theirs);

// Does not wait. On failure, errno is set.
bool send_message(int socket, Message message);
// `message` gives the room, and gets the sizes of what came. The descriptors take the lowest free
// numbers, in order. `flags` are those of recvmsg(). False if the other end is shut.
bool receive_message(int socket, Message *message, int flags);

// Closes `*descriptor` unless it is -1, and makes it -1.
void clear_descriptor(int *descriptor);
