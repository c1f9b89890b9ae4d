#include "Watch.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <unistd.h>
#include <utility>

namespace cuclid::verify {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

static std::atomic<Watchdog *> Watching;

ProgressLine::ProgressLine()
    : IsTerminal(isatty(STDERR_FILENO)), Due(steady_clock::now()) {}

void ProgressLine::show(const std::function<std::string()> &Text) {
  if (!IsTerminal || steady_clock::now() < Due)
    return;
  Due = steady_clock::now() + 100ms;
  // A line that wraps could not be rewritten.
  std::fprintf(stderr, "\r%.79s\033[K", Text().c_str());
  IsShown = true;
}

void ProgressLine::clear() {
  if (std::exchange(IsShown, false))
    std::fputs("\r\033[K", stderr);
}

/// On a busy machine a launch can wait long for its turn, so until far more
/// than \p Seconds have passed, only the time that the process has run counts.
static bool outlasts(const std::future<void> &Ended, double Seconds) {
  constexpr double MostWaiting = 10;
  const std::clock_t Start = std::clock();
  for (unsigned Waited = 1; Ended.wait_for(1s) == std::future_status::timeout;
       ++Waited) {
    double Run = double(std::clock() - Start) / CLOCKS_PER_SEC;
    if (std::min<double>(Waited, Run) >= Seconds ||
        Waited >= MostWaiting * Seconds)
      return true;
  }
  return false;
}

Watchdog::Watchdog(double Seconds, Handler OnTrouble)
    : Abort(std::move(OnTrouble)) {
  Watching = this;
  struct sigaction Action{};
  Action.sa_handler = onSignal;
  Action.sa_flags = SA_ONSTACK;
  for (size_t Index = 0; Index < Signals.size(); ++Index)
    sigaction(Signals[Index], &Action, &Earlier[Index]);
  Timer = std::thread([this, Seconds, Ended = Done.get_future()] {
    if (outlasts(Ended, Seconds) && Watching.exchange(nullptr))
      Abort("hang", "it is still running in OpenCL after " +
                        std::to_string(long(Seconds)) +
                        " seconds, but ends in CUDA; --timeout allows more");
  });
}

Watchdog::~Watchdog() {
  Done.set_value();
  Timer.join();
  for (size_t Index = 0; Index < Signals.size(); ++Index)
    sigaction(Signals[Index], &Earlier[Index], nullptr);
  Watching = nullptr;
}

// The process is lost anyway, so this dares what a handler should not. The
// alarm ends it if that deadlocks, and holds back other threads that crash
// meanwhile.
void Watchdog::onSignal(int Signal) {
  constexpr unsigned SecondsToReport = 10;
  alarm(SecondsToReport);
  if (Watchdog *First = Watching.exchange(nullptr))
    First->Abort("crash", std::string("it crashes in OpenCL (") +
                              strsignal(Signal) + "), but not in CUDA");
  pause();
}

} // namespace cuclid::verify
