// Allocations, and the map from an address to the one that holds it.
//
// A device pointer is the address that kernels really use, so it can be stored
// anywhere. Memory that both sides use lives on the host, where kernels can
// reach it in place; but see Replicas.h.
#ifndef CUCLID_RUNTIME_MEMORY_H
#define CUCLID_RUNTIME_MEMORY_H

#include "Hardware.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <sys/uio.h>

namespace cuclid {

class Device;

constexpr size_t AllocationAlignment = 256;
/// Drivers pin whole pages, so no two allocations on the host may share one.
constexpr size_t PageBytes = 4096;
/// Nothing lies this near to an allocation that can have a replica. An `int`
/// cannot hold the distance in doubles. The odd size puts what it keeps of the
/// distance to a neighbour far from both.
constexpr size_t MoatBytes = size_t(17) << 30;

constexpr size_t alignUp(size_t Value, size_t Alignment) {
  return (Value + Alignment - 1) / Alignment * Alignment;
}

/// The product of two sizes from the program. Fails if it overflows.
inline size_t checkedProduct(size_t A, size_t B,
                             cudaError_t Code = cudaErrorInvalidValue) {
  size_t Product = 0;
  require(!__builtin_mul_overflow(A, B, &Product), Code);
  return Product;
}

enum class MemoryKind { Device, Managed, Pinned, Registered };

/// Keeps count of stream-ordered allocations.
struct Pool {
  explicit Pool(Device &Owner) : Owner(Owner) {}

  Device &Owner;
  size_t Limit = SIZE_MAX;
  uint64_t Used = 0, MostUsed = 0;
  uint64_t Reserved = 0, MostReserved = 0;
  uint64_t ReleaseThreshold = 0;
  std::array<int, 3> ReusePolicies = {1, 1, 1};
};

class Allocation : public std::enable_shared_from_this<Allocation> {
public:
  Allocation(Device &Owner, MemoryKind Kind, size_t Size)
      : Owner(Owner), Kind(Kind), Size(Size) {}
  Allocation(const Allocation &) = delete;
  Allocation &operator=(const Allocation &) = delete;
  ~Allocation();

  /// The program is one of the owners from when it is given the address until
  /// it frees it. Streams and graphs may hold the memory for longer.
  void giveToProgram();
  void takeFromProgram();
  bool belongsToProgram() const { return ProgramsShare != nullptr; }
  void joinPool(std::shared_ptr<Pool> Joined);
  const Pool *pool() const { return FromPool.get(); }

  bool isOnHost() const { return Kind != MemoryKind::Device; }
  size_t offsetOf(const void *Pointer) const {
    return uintptr_t(Pointer) - uintptr_t(Address);
  }
  bool holds(const void *Pointer, size_t Bytes) const {
    return offsetOf(Pointer) <= Size && Bytes <= Size - offsetOf(Pointer);
  }

  /// Blocking access, outside all streams.
  void read(size_t Offset, void *To, size_t Bytes) const;
  void write(size_t Offset, const void *From, size_t Bytes);
  void clear();
  /// Enqueues a fill of device memory with the low bytes of \p Value.
  void fill(cl_command_queue Queue, size_t Offset, size_t Bytes, unsigned Value,
            size_t ElementBytes);

  /// Keeps any mirror true of a write that is done before the next launch.
  void noteWrite(size_t Offset, const void *From, size_t Bytes);

  Device &Owner;
  const MemoryKind Kind;
  const size_t Size;
  char *Address = nullptr;
  unsigned Flags = 0;
  bool IsReachable = true; ///< By kernels.
  /// Managed, and so far from all else that a pointer into it was not moved
  /// there from another allocation, as in `halo - first`.
  bool IsReplicable = false;

  /// The bytes of a small variable, until something that the runtime cannot
  /// follow may have written to it. What kernels write does not count.
  struct Contents {
    std::string Bytes;
    std::optional<uint64_t> Hash; ///< Once someone has wanted it.
  };
  std::optional<Contents> Mirror;

  std::shared_ptr<void> Storage;
  Owned<cl_mem> Buffer; ///< Starts at Address. Host memory may have none.
  /// The buffers that pin host memory for devices other than the owner.
  std::map<const Device *, Owned<cl_mem>> Pins;

private:
  std::shared_ptr<Allocation> ProgramsShare;
  std::shared_ptr<Pool> FromPool;
};

std::shared_ptr<Allocation> allocate(Device &Owner, MemoryKind Kind,
                                     size_t Size,
                                     size_t Alignment = AllocationAlignment);
/// Allocates for the program. If there is too little memory, first waits for
/// streams to let go of what they hold.
std::shared_ptr<Allocation> allocateOrWait(Device &Owner, MemoryKind Kind,
                                           size_t Size);
std::shared_ptr<Allocation> registerHostMemory(Device &Owner, void *Address,
                                               size_t Size);
bool reachesRegisteredMemory(const Hardware &Facts);
size_t freeBytes(const Device &Owner);
/// Lets \p Kernel follow pointers into shared virtual memory, if there is any.
void declareSvm(const Device &On, cl_kernel Kernel);

class AddressMap {
public:
  void add(Allocation &Added);
  void remove(const Allocation &Removed);

  /// The allocation that \p Pointer points into, or null.
  std::shared_ptr<Allocation> find(const void *Pointer) const;
  /// Likewise, but it may point just past the end.
  const Allocation *findOrEnd(const void *Pointer) const {
    return holding(Pointer, 0);
  }
  const Allocation *startingAt(const void *Pointer) const;
  bool overlaps(const void *Start, size_t Size) const;
  /// The allocation that the program was given at exactly \p Pointer.
  std::shared_ptr<Allocation> programsAllocation(const void *Pointer) const;

  void freeAllOn(const Device &Owner);
  /// Lets a newly opened device reach the host memory allocated so far.
  void shareHostMemoryWith(const Device &Opened);
  /// The shared virtual memory of a device, which a kernel must be told about.
  std::vector<void *> svmPointersOn(const Device &Owner) const;

  std::vector<iovec> managedRanges() const;
  size_t replicableCount() const { return Replicable; }
  size_t largestEver() const { return Largest; }

private:
  Allocation *holding(const void *Pointer, size_t Bytes) const;

  std::map<uintptr_t, Allocation *> ByAddress;
  std::set<const Allocation *> Managed;
  size_t Largest = 0, Replicable = 0;
};

} // namespace cuclid

#endif
