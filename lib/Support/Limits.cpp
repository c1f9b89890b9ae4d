#include "Support/Limits.h"
#include <sys/resource.h>

namespace cuclid {

/// Linux leaves 128 MB free below the stack, whatever its limit at the start.
constexpr uint64_t StackBytes = 120 << 20;

static rlimit stackLimit() {
  rlimit Stack{};
  getrlimit(RLIMIT_STACK, &Stack);
  return Stack;
}

static void setStackLimit(uint64_t Bytes) {
  rlimit Stack = stackLimit();
  Stack.rlim_cur = std::min<uint64_t>(Bytes, Stack.rlim_max);
  setrlimit(RLIMIT_STACK, &Stack);
}

DeepStack::DeepStack() : Before(stackLimit().rlim_cur) {
  setStackLimit(std::max(Before, StackBytes));
}

DeepStack::~DeepStack() { setStackLimit(Before); }

} // namespace cuclid
