#include "Stage.h"

#include "Memory.h"

#include <utility>

namespace cuclid {

std::shared_ptr<char> Stage::take(Device &Owner, size_t Bytes) {
  if (Bytes > MostBytes)
    return nullptr;
  if (!Memory)
    Memory = allocate(Owner, MemoryKind::Pinned, Parts.size() * PartBytes);
  if (Taken + Bytes > PartBytes) {
    const size_t Next = (Current + 1) % Parts.size();
    if (!Parts[Next].expired())
      return nullptr;
    Current = Next;
  }
  std::shared_ptr<char> Part = Parts[Current].lock();
  if (!Part) {
    Part.reset(Memory->Address + Current * PartBytes, [](char *) {});
    Parts[Current] = Part;
    Taken = 0;
  }
  constexpr size_t CacheLine = 64;
  return {Part,
          Part.get() + std::exchange(Taken, Taken + alignUp(Bytes, CacheLine))};
}

} // namespace cuclid
