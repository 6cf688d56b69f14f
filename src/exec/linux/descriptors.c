#include "exec/linux/descriptors.h"

#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
  alignas(struct cmsghdr) char bytes[CMSG_SPACE(MOST_DESCRIPTORS_SENT * sizeof(int))];
} Control;

bool open_sockets(int *ours, int *theirs) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return false;
  *ours = ends[0];
  *theirs = ends[1];
  return true;
}

bool send_message(int socket, Message message) {
  size_t size = message.descriptor_count * sizeof(int);
  Control control = {0};
  struct msghdr whole = {.msg_iov = &(struct iovec){message.data, message.size},
                         .msg_iovlen = 1,
                         .msg_control = &control,
                         .msg_controllen = CMSG_SPACE(size)};
  struct cmsghdr *header = CMSG_FIRSTHDR(&whole);
  *header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), message.descriptors, size);
  return sendmsg(socket, &whole, MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

bool receive_message(int socket, Message *message, int flags) {
  Control control = {0};
  struct msghdr whole = {.msg_iov = &(struct iovec){message->data, message->size},
                         .msg_iovlen = 1,
                         .msg_control = &control,
                         .msg_controllen = CMSG_LEN(message->descriptor_count * sizeof(int))};
  ssize_t size = recvmsg(socket, &whole, flags);
  if (size <= 0)
    return false;
  const struct cmsghdr *header = CMSG_FIRSTHDR(&whole);
  message->size = (size_t)size;
  message->descriptor_count = header ? (header->cmsg_len - CMSG_LEN(0)) / sizeof(int) : 0;
  if (header)
    memcpy(message->descriptors, CMSG_DATA(header), message->descriptor_count * sizeof(int));
  return true;
}

void clear_descriptor(int *descriptor) {
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = -1;
}
