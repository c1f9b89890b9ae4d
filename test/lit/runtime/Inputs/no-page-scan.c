// Preloaded, this imitates a kernel before Linux 6.7, which cannot tell what pages were written.
#define _GNU_SOURCE
#include <errno.h>
#include <linux/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int ioctl(int file, unsigned long request, void *argument) {
  if (_IOC_TYPE(request) != 'f' || _IOC_NR(request) != 16)
    return syscall(SYS_ioctl, file, request, argument);
  errno = ENOTTY;
  return -1;
}
