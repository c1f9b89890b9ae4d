#include "Alarm.h"

#include "Runtime.h"

#include <utility>

namespace cuclid {

void Alarm::set() {
  if (std::exchange(IsSet, true))
    return;
  if (!Sleeper)
    Sleeper = std::make_unique<Worker>([] {});
  Sleeper->post([this] {
    std::this_thread::sleep_for(Delay);
    api([&] {
      IsSet = false;
      Ring();
    });
  });
}

} // namespace cuclid
