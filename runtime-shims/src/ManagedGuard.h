// CUDA makes a kernel's `_system` atomics on managed memory atomic against the
// host's by moving each page to whoever uses it. Here the page stays on the
// host, and over PCIe the two sides would lose each other's updates. So they
// take turns: a host thread that touches managed memory while such a kernel
// runs sleeps in its page fault until the kernel ends.
#ifndef CUCLID_RUNTIME_MANAGEDGUARD_H
#define CUCLID_RUNTIME_MANAGEDGUARD_H

#include <chrono>
#include <sys/uio.h>
#include <vector>

namespace cuclid {

/// Keeps the host's threads out of some pages for as long as any guard lives.
class ManagedGuard {
public:
  /// A kernel that waits for the host would never end, so a thread that is kept
  /// out for \p Patience ends the program, and names \p Culprit.
  ManagedGuard(const std::vector<iovec> &Ranges, const char *Culprit,
               std::chrono::milliseconds Patience = std::chrono::seconds(10));
  ManagedGuard(const ManagedGuard &) = delete;
  ManagedGuard &operator=(const ManagedGuard &) = delete;
  ~ManagedGuard();
};

} // namespace cuclid

#endif
