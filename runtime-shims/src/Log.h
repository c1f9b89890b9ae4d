// The buffer through which kernels print and fail. device/log.cl writes it.
#ifndef CUCLID_RUNTIME_LOG_H
#define CUCLID_RUNTIME_LOG_H

#include "Memory.h"

namespace cuclid {

class Log {
public:
  Log(Device &Owner, size_t Capacity);

  /// Comes before a launch that uses the log: empties it if it is filling up.
  void makeRoom(uintptr_t StreamId);
  /// Notes the latest launch that uses the log in a stream.
  void addWriter(uintptr_t StreamId, Marker Launched);
  /// Prints the new records. Returns the error that a kernel failed with.
  cudaError_t drain();
  /// Enqueues the command that lets kernels sync their grid, or stops them.
  void allowGridSync(cl_command_queue Queue, bool Allowed);

  const std::shared_ptr<Allocation> Memory;

private:
  /// A stream whose launches may not be done with the log.
  struct Writer {
    Marker Latest, Checkpoint;
    unsigned Launches = 0;
  };

  void printUpTo(size_t End);
  void clear();

  const size_t Capacity;
  /// Saves reading an empty log after each wait, where that is slow.
  std::shared_ptr<Allocation> Bell;
  size_t SeenBytes = 0, Printed = 0;
  std::map<uintptr_t, Writer> Writers;
};

} // namespace cuclid

#endif
