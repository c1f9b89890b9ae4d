// What the runtime knows about particular OpenCL drivers, and cannot ask them.
#ifndef CUCLID_RUNTIME_QUIRKS_H
#define CUCLID_RUNTIME_QUIRKS_H

#include <string>
#include <string_view>

namespace cuclid {

enum Quirk : unsigned {
  /// Compiles to PTX, and takes edited PTX back. See Ptx.h.
  TakesPtx = 1 << 0,
  /// Its shared virtual memory is slow to allocate and doubles as host memory.
  SlowSvm = 1 << 1,
  /// Kernels reach the host memory behind a buffer in place.
  SharesHostBuffers = 1 << 2,
  /// Keeps compiled programs on disk by itself, and loads them as fast as we
  /// could.
  CachesPrograms = 1 << 3,
  /// Starts commands without a flush, which would cost a fifth of a launch.
  StartsUnflushed = 1 << 4,
  /// Runs commands in the thread that flushes, and only in one at a time.
  RunsInCaller = 1 << 5,
  /// Applies CUDA_VISIBLE_DEVICES by itself.
  HidesDevices = 1 << 6,
  /// Takes longer over a small copy or fill within the device than a kernel
  /// does.
  SlowSmallTransfers = 1 << 7,
  /// Miscompiles intricate barriers, so it gets any resumable text instead.
  MishandlesBarriers = 1 << 8,
  /// Drops exits from a kernel's loops in a group of one work-item. The cpu
  /// text has its loops in a function, and is safe, so it runs such blocks.
  MishandlesLoneItems = 1 << 9,
  /// Its atomics on host memory lose the host's updates. See ManagedGuard.h.
  IgnoresHostAtomics = 1 << 10,
  /// Generates code for the kernels that are never launched. See Excerpts.h.
  CompilesEveryKernel = 1 << 11,
  /// Copies pageable memory no faster than one thread can. See Ferry.h.
  StagesOnOneThread = 1 << 12,
  /// Kernels reach host memory over a bus. See Replicas.h.
  SlowHostMemory = 1 << 13,
};

struct Workarounds {
  unsigned Quirks = 0;
  /// Build options, which turn on the cures that are in the `.cl` helpers.
  std::string Options;
};

/// What the OpenCL platform with this name and driver version needs. Also sets
/// the variables that it reads later, as it compiles.
Workarounds workaroundsFor(std::string_view Platform,
                           const std::string &Version);

/// Sets the variables that drivers read as they load, where the user has not.
void prepareDriverEnvironment();

} // namespace cuclid

#endif
