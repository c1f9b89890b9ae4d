#include "SpareBuffers.h"

#include "Device.h"

#include <algorithm>

namespace cuclid {

constexpr size_t LargeBytes = 2 << 20, MostSmall = 16;

void SpareBuffers::take(Allocation &Freed) {
  const Hardware &Facts = Freed.Owner.Facts;
  if (Facts.Memory != MemoryModel::Buffers || Freed.isOnHost() ||
      Freed.Size > Facts.GlobalBytes / 100)
    return;
  const bool IsLarge = Freed.Size >= LargeBytes;
  std::vector<Spare> &Kept = IsLarge ? Large : Small;
  if (Kept.size() == (IsLarge ? 1 : MostSmall))
    Kept.erase(Kept.begin());
  Kept.push_back({std::move(Freed.Buffer), Freed.Address, Freed.Size});
}

bool SpareBuffers::give(Allocation &Fresh) {
  const bool IsLarge = Fresh.Size >= LargeBytes;
  std::vector<Spare> &Kept = IsLarge ? Large : Small;
  const auto Fit =
      std::find_if(Kept.begin(), Kept.end(),
                   [&](const Spare &Each) { return Each.Size == Fresh.Size; });
  if (Fit == Kept.end()) {
    if (IsLarge)
      Large.clear();
    return false;
  }
  Fresh.Buffer = std::move(Fit->Buffer);
  Fresh.Address = Fit->Address;
  Kept.erase(Fit);
  if (IsLarge)
    Fresh.clear(); // As the driver's own large allocations are.
  return true;
}

} // namespace cuclid
