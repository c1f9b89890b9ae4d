#include "ManagedGuard.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>
#include <utility>

namespace cuclid {
namespace {

using Clock = std::chrono::steady_clock;

struct Guards {
  std::mutex Lock;
  unsigned Count = 0;
  std::vector<iovec> Closed;

  // What the signal handler reads.
  std::atomic<unsigned> Phase{0}; ///< Odd while pages may be closed.
  std::atomic<const char *> Culprit{};
  std::atomic<Clock::duration> Patience{};
  struct sigaction Previous = {};
};

Guards &guards() {
  // Never destroyed: kernels can still be running at exit.
  static auto *State = new Guards;
  return *State;
}

[[noreturn]] void giveUp(const char *Culprit) {
  for (std::string_view Part :
       {"cuclid: error: ", Culprit,
        ": this kernel has system-wide atomics, so on this device the host "
        "cannot use managed memory until it ends, and the host has waited too "
        "long; use pinned memory for flags, or another CUCLID_DEVICE\n"})
    if (write(STDERR_FILENO, Part.data(), Part.size()) < 0)
      break;
  std::abort();
}

/// Returning runs the faulting instruction again.
void onFault(int Signal, siginfo_t *Info, void *Context) {
  Guards &State = guards();
  unsigned Phase = State.Phase;
  Clock::time_point Deadline = Clock::now() + State.Patience.load();
  while (Phase % 2 && State.Phase == Phase) {
    if (Clock::now() > Deadline)
      giveUp(State.Culprit);
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
  // The pages may have opened since the fault. One that repeats is not ours.
  thread_local unsigned RetriedIn = 0;
  if (std::exchange(RetriedIn, Phase) != Phase)
    return;
  const struct sigaction &Previous = State.Previous;
  if (Previous.sa_handler == SIG_DFL || Previous.sa_handler == SIG_IGN)
    std::signal(Signal, SIG_DFL);
  else if (Previous.sa_flags & SA_SIGINFO)
    Previous.sa_sigaction(Signal, Info, Context);
  else
    Previous.sa_handler(Signal);
}

} // namespace

ManagedGuard::ManagedGuard(const std::vector<iovec> &Ranges,
                           const char *Culprit,
                           std::chrono::milliseconds Patience) {
  Guards &State = guards();
  std::lock_guard<std::mutex> Hold(State.Lock);
  if (!State.Phase) {
    struct sigaction Action = {};
    Action.sa_sigaction = onFault;
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &Action, &State.Previous);
  }
  State.Culprit = Culprit;
  State.Patience = Patience;
  if (!State.Count++)
    ++State.Phase;
  for (const iovec &Range : Ranges)
    mprotect(Range.iov_base, Range.iov_len, PROT_NONE);
  State.Closed.insert(State.Closed.end(), Ranges.begin(), Ranges.end());
}

ManagedGuard::~ManagedGuard() {
  Guards &State = guards();
  std::lock_guard<std::mutex> Hold(State.Lock);
  if (--State.Count)
    return;
  for (const iovec &Range : std::exchange(State.Closed, {}))
    mprotect(Range.iov_base, Range.iov_len, PROT_READ | PROT_WRITE);
  ++State.Phase;
}

} // namespace cuclid
