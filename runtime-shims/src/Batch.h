// NVIDIA's driver takes over 2 microseconds to enqueue any copy, which is more
// than CUDA takes to do one. So a run of small copies and fills becomes a list
// in pinned memory, which one kernel works through.
#ifndef CUCLID_RUNTIME_BATCH_H
#define CUCLID_RUNTIME_BATCH_H

#include "AddressKernels.h"

namespace cuclid {

class Batch {
public:
  static constexpr size_t MostBytes = 256;

  struct Item {
    void *To;
    const void *From; ///< Apart from `To`.
    size_t Bytes;
    bool ReadsNow; ///< Or else kernels can reach the source.
  };

  bool isEmpty() const { return !Used; }
  bool isFull() const { return Used + sizeof(Header) + MostBytes > ListBytes; }
  /// Returns false if there is no pinned memory to spare.
  bool add(Device &On, const Item &Small);
  cl_int enqueue(cl_command_queue Queue, AddressKernels &Kernels) const;
  /// What must last until the kernel is done.
  const std::shared_ptr<char> &room() const { return List; }

private:
  // These two mirror device/address.cl.
  static constexpr size_t ListBytes = 4096;
  struct Header {
    cl_ulong To, From, Bytes, Next;
  };

  std::shared_ptr<char> List;
  size_t Used = 0;
};

} // namespace cuclid

#endif
