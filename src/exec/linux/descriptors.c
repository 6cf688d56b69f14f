#include "exec/linux/descriptors.h"

#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
  alignas(struct cmsghdr) char bytes[CMSG_SPACE(MOST_DESCRIPTORS_SENT * sizeof(int))];
} Control;

bool send_descriptors(int socket, const int *descriptors, size_t count) {
  char byte = 0;
  Control control = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = CMSG_SPACE(count * sizeof(int))};
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(count * sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), descriptors, count * sizeof(int));
  return sendmsg(socket, &message, MSG_NOSIGNAL | MSG_DONTWAIT) == 1;
}

int receive_descriptors(int socket) {
  char byte = 0;
  Control control = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
  if (recvmsg(socket, &message, 0) <= 0)
    return -1;
  const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  return header ? (int)((header->cmsg_len - CMSG_LEN(0)) / sizeof(int)) : 0;
}

void clear_descriptor(int *descriptor) {
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = -1;
}
