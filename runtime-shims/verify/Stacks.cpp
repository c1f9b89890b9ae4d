#include "Stacks.h"

#include <algorithm>
#include <map>
#include <sys/mman.h>

namespace cuclid::verify {

/// By the size of a stack. Never destroyed: a program's destructors may launch.
static std::map<size_t, std::vector<Region>> &groups() {
  static auto *All = new std::map<size_t, std::vector<Region>>;
  return *All;
}

Region stackAt(size_t Index, size_t Size) {
  constexpr size_t PerGroup = 256;
  // An odd stride, so that the tops do not compete for one cache line.
  size_t Stride = Size + 7 * 64;
  std::vector<Region> &Known = groups()[Size];
  while (Known.size() <= Index / PerGroup) {
    void *Start = mmap(nullptr, PerGroup * Stride, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Start == MAP_FAILED)
      throw std::bad_alloc();
    madvise(Start, PerGroup * Stride, MADV_NOHUGEPAGE);
    Known.push_back({uintptr_t(Start), PerGroup * Stride});
  }
  return {Known[Index / PerGroup].Start + Index % PerGroup * Stride, Size};
}

bool isOnStack(uintptr_t Address) {
  return std::ranges::any_of(groups(), [&](const auto &Known) {
    return std::ranges::any_of(Known.second, [&](const Region &Group) {
      return Group.holds(Address);
    });
  });
}

} // namespace cuclid::verify
