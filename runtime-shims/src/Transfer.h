// What copies and fills share. Each is a box of rows; a linear one has a single
// row.
#ifndef CUCLID_RUNTIME_TRANSFER_H
#define CUCLID_RUNTIME_TRANSFER_H

#include "Device.h"

namespace cuclid {

using Triple = std::array<size_t, 3>;

inline bool isEmpty(const cudaExtent &Box) {
  return !Box.width || !Box.height || !Box.depth;
}
inline bool isLinear(const cudaExtent &Box) {
  return Box.height == 1 && Box.depth == 1;
}
inline size_t bytesIn(const cudaExtent &Box) {
  return Box.width * Box.height * Box.depth;
}

/// One side of a transfer.
struct Side {
  char *Start;
  size_t RowPitch, SlicePitch;
  std::shared_ptr<Allocation> Memory; ///< Null for pageable host memory.

  bool isOnHost() const { return !Memory || Memory->isOnHost(); }
  bool isDense(const cudaExtent &Box) const {
    return RowPitch == Box.width && SlicePitch == Box.width * Box.height;
  }
  char *row(size_t Y, size_t Z) const {
    return Start + Z * SlicePitch + Y * RowPitch;
  }
  /// Follows work in \p In that writes to the box.
  void noteWritten(const Stream &In, const cudaExtent &Box) const {
    if (Memory)
      In.Owner.Managed.outdate(
          *Memory,
          {offset(),
           Memory->offsetOf(row(Box.height - 1, Box.depth - 1)) + Box.width});
  }
  cl_mem buffer() const { return Memory->Buffer.get(); }
  size_t offset() const { return Memory->offsetOf(Start); }
  Triple origin() const {
    return {offset() % RowPitch, offset() % SlicePitch / RowPitch,
            offset() / SlicePitch};
  }
};

inline Side denseSide(char *Start, const cudaExtent &Box,
                      std::shared_ptr<Allocation> Memory = nullptr) {
  return {Start, Box.width, Box.width * Box.height, std::move(Memory)};
}

/// Finds the box in memory. Fails if it sticks out of its allocation.
Side locate(const cudaPitchedPtr &Base, const cudaPos &At,
            const cudaExtent &Box);

template <class Function>
void forEachRow(const cudaExtent &Box, const Function &Visit) {
  for (size_t Z = 0; Z < Box.depth; ++Z)
    for (size_t Y = 0; Y < Box.height; ++Y)
      Visit(Y, Z);
}

/// A side without its allocation, which another thread must not release.
inline Side bare(const Side &Full) {
  return {Full.Start, Full.RowPitch, Full.SlicePitch, nullptr};
}

/// Runs \p Job in stream order, and if \p Now before it returns.
void runOnHost(Stream &In, bool Now, std::function<void()> Job);
/// Null unless this device gains by it, and there is room.
std::shared_ptr<char> pinnedRoom(Device &On, size_t Bytes);
/// Enqueues a copy from dense host memory, which the stream then keeps.
void upload(Stream &In, const Side &To, std::shared_ptr<char> Room,
            const cudaExtent &Box);
/// Enqueues a copy from dense device memory, likewise.
void spread(Stream &In, const Side &To, const Side &From,
            const cudaExtent &Box);

} // namespace cuclid

#endif
