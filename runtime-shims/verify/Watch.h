// Keeping the user informed while a launch takes long, hangs or crashes.
#ifndef CUCLID_VERIFY_WATCH_H
#define CUCLID_VERIFY_WATCH_H

#include <array>
#include <chrono>
#include <csignal>
#include <functional>
#include <future>
#include <string>
#include <thread>

namespace cuclid::verify {

/// A line on a terminal that is rewritten as work goes on.
class ProgressLine {
public:
  ProgressLine();

  /// \p Text is called only when it is time to show something.
  void show(const std::function<std::string()> &Text);
  void clear();

private:
  const bool IsTerminal;
  bool IsShown = false;
  std::chrono::steady_clock::time_point Due;
};

/// For its life, calls \p Abort if the process crashes or time runs out. That
/// is told what happened, and must not return.
class Watchdog {
public:
  using Handler =
      std::function<void(const char *Kind, const std::string &What)>;

  Watchdog(double Seconds, Handler Abort);
  Watchdog(const Watchdog &) = delete;
  Watchdog &operator=(const Watchdog &) = delete;
  ~Watchdog();

private:
  static constexpr std::array Signals = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP,
                                         SIGABRT};

  static void onSignal(int Signal);

  const Handler Abort;
  std::array<struct sigaction, Signals.size()> Earlier{};
  std::promise<void> Done;
  std::thread Timer;
};

} // namespace cuclid::verify

#endif
