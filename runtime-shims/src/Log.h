// The buffer through which kernels print and fail. device/log.cl writes it.
#ifndef CUCLID_RUNTIME_LOG_H
#define CUCLID_RUNTIME_LOG_H

#include "Memory.h"

namespace cuclid {

class Stream;

class Log {
public:
  Log(Device &Owner, size_t Capacity);

  /// Comes before a launch that uses the log: empties it if it is filling up.
  void makeRoom(const Stream &In);
  /// Comes once that launch is on the queue, before its stream counts it.
  void addWriter(Stream &In);
  /// Prints the new records. Returns the error that a kernel failed with.
  cudaError_t drain();
  /// Enqueues the command that lets kernels sync their grid, or stops them.
  void allowGridSync(cl_command_queue Queue, bool Allowed);

  const std::shared_ptr<Allocation> Memory;

private:
  /// A stream whose launches may not be done with the log.
  struct Writer {
    /// A point after the latest, or null if that is known to be done. An event
    /// costs half a launch, so this is made only on demand.
    const Marker &end();
    bool isDone();

    std::weak_ptr<Stream> In;
    uint64_t Position = 0;
    Marker End, Checkpoint;
    unsigned Launches = 0;
  };

  void printUpTo(size_t End);
  void clear();

  const size_t Capacity;
  /// Saves reading an empty log after each wait. May be null.
  std::shared_ptr<Allocation> Bell;
  size_t SeenBytes = 0, Printed = 0;
  std::map<uintptr_t, Writer> Writers;
};

} // namespace cuclid

#endif
