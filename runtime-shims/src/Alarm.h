// Finishes what the runtime has put off, in case no call follows.
#ifndef CUCLID_RUNTIME_ALARM_H
#define CUCLID_RUNTIME_ALARM_H

#include "Worker.h"

#include <chrono>
#include <memory>

namespace cuclid {

class Alarm {
public:
  Alarm(std::chrono::microseconds Delay, std::function<void()> Ring)
      : Delay(Delay), Ring(std::move(Ring)) {}

  /// Has it ring after its delay, under the lock, unless it is already set. It
  /// may be set again as it rings.
  void set();

private:
  const std::chrono::microseconds Delay;
  const std::function<void()> Ring;
  std::unique_ptr<Worker> Sleeper;
  bool IsSet = false;
};

} // namespace cuclid

#endif
