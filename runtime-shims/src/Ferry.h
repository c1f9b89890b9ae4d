// A driver passes a large copy of pageable memory through pinned memory on one
// thread, and the bus is several times as fast as that thread. So this does the
// same on several.
#ifndef CUCLID_RUNTIME_FERRY_H
#define CUCLID_RUNTIME_FERRY_H

#include "Memory.h"

#include <mutex>

namespace cuclid {

class Ferry {
public:
  struct Load {
    bool IsUpload;
    cl_mem Buffer;
    size_t Offset;
    char *Pageable;
    size_t Bytes;
  };

  /// Says whether a copy of this size gains by it, and if so gets ready.
  bool wants(Device &Owner, size_t Bytes);
  /// Blocks, and needs no lock but its own.
  cl_int carry(cl_command_queue Queue, const Load &Whole);

private:
  std::mutex Lock;
  std::shared_ptr<Allocation> Pinned; ///< A piece for each thread.
  size_t BytesSeen = 0;
};

} // namespace cuclid

#endif
