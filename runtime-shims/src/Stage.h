// NVIDIA's driver takes a third less time over a small write if its source is
// pinned. So small copies and fills pass through this memory.
#ifndef CUCLID_RUNTIME_STAGE_H
#define CUCLID_RUNTIME_STAGE_H

#include <array>
#include <cstddef>
#include <memory>

namespace cuclid {

class Allocation;
class Device;

/// A ring of pinned memory, for all the streams of a device.
class Stage {
public:
  static constexpr size_t MostBytes = 4 << 10;

  /// Room that no one else gets while the result lives. Null if there is none.
  std::shared_ptr<char> take(Device &Owner, size_t Bytes);

private:
  static constexpr size_t PartBytes = 64 << 10;

  std::shared_ptr<Allocation> Memory;
  /// All that is taken from a part shares in its count.
  std::array<std::weak_ptr<char>, 8> Parts;
  size_t Current = 0, Taken = 0;
};

} // namespace cuclid

#endif
