// A device as CUDA sees it: an OpenCL context, and all that lives in it.
#ifndef CUCLID_RUNTIME_DEVICE_H
#define CUCLID_RUNTIME_DEVICE_H

#include "AddressKernels.h"
#include "Alarm.h"
#include "Ferry.h"
#include "Hardware.h"
#include "Hotspots.h"
#include "Log.h"
#include "Memory.h"
#include "Preloader.h"
#include "Replicas.h"
#include "SpareBuffers.h"
#include "Stage.h"
#include "Stream.h"
#include "TextureKinds.h"

#include <atomic>
#include <optional>
#include <set>

namespace cuclid {

constexpr unsigned WarpSize = 32;
constexpr unsigned MaxBlockThreads = 1024;
constexpr std::array<unsigned, 3> MaxBlockShape = {1024, 1024, 64};
constexpr std::array<unsigned, 3> MaxGridShape = {0x7fffffff, 65535, 65535};
constexpr unsigned RegistersPerProcessor = 65536;
/// The shared memory that a block can have without asking for more.
constexpr size_t UsualSharedBytes = 48 << 10;

/// What a program can set for a device, until it resets it.
struct DeviceSettings {
  unsigned Flags = cudaDeviceMapHost;
  size_t StackBytes = 1024;
  size_t LogBytes = size_t(64) << 20;
  size_t HeapBytes = size_t(8) << 20;
  // These three are kept for the program to read back, and have no effect.
  size_t PendingLaunches = 2048, FetchBytes = 64, PersistingBytes = 0;
  cudaFuncCache CacheConfig = cudaFuncCachePreferNone;
  cudaSharedMemConfig SharedConfig = cudaSharedMemBankSizeFourByte;
  cudaMemPool_t DefaultPool = nullptr, CurrentPool = nullptr;
  std::set<int> Peers;
};

class Device {
public:
  Device(const Hardware &Facts, int Ordinal);

  /// Opens the device on first use, and fails if a kernel has faulted on it.
  Device &ready();
  bool isOpen() const { return Legacy != nullptr; }
  void reset();
  cudaDeviceProp properties();
  /// Whether kernels here can use the memory of another device.
  bool canAccess(const Device &Peer) const;

  cl_context context() const { return Context.get(); }
  Owned<cl_command_queue>
  createQueue(cl_command_queue_properties Properties = 0) const;
  Owned<cl_mem> createBuffer(cl_mem_flags Flags, size_t Size,
                             const void *Host = nullptr) const;
  /// A queue outside all streams, for the runtime's own short, blocking work.
  cl_command_queue serviceQueue() const {
    awaitUpload();
    return Service.get();
  }
  void awaitUpload() const;

  std::shared_ptr<Stream> createStream(unsigned Flags, int Priority = 0);
  const std::shared_ptr<Stream> &legacyStream() const { return Legacy; }
  std::shared_ptr<Stream> perThreadStream();
  /// Forgets a stream once its work is done.
  void retire(Stream &Unwanted);
  void retirePerThreadStream();
  const std::vector<std::shared_ptr<Stream>> &streams() const {
    return Streams;
  }

  /// Sees that what streams have deferred starts, even if no call follows.
  void flushSoon() { Flusher.set(); }
  void synchronize();
  /// Shows what kernels have printed, and sets Fault if one has failed.
  /// \p Status is the driver's, from a wait.
  void takeResults(cl_int Status);
  /// Follows a wait: takes the results, and fails if there is a fault.
  void afterWait(cl_int Status);

  Log &log();
  Allocation &heap();
  /// Empties the log, and lets the next launch make one of the size then set.
  void dropLog();
  bool hasHeap() const { return Heap != nullptr; }

  const Hardware &Facts;
  const int Ordinal;
  DeviceSettings Settings;
  /// The error that every call returns after a kernel has failed.
  std::atomic<cudaError_t> Fault{cudaSuccess};
  size_t AllocatedBytes = 0;
  SpareBuffers Spares;
  const std::shared_ptr<Pool> GraphMemory;
  std::unique_ptr<AddressKernels> Addresses; ///< Under MemoryModel::Buffers.
  Marker LastCooperativeLaunch;
  ChainCounter Chained;
  /// A blocking upload that has returned early. Whatever is about to reach
  /// memory by another queue waits for it first.
  mutable Marker TrailingUpload;
  bool HasLentBuffers = false;
  Stage SmallWrites;
  Ferry LargeCopies;
  Replicas Managed{*this};
  TextureKinds Textures;
  Hotspots Waits;
  mutable Preloader Preloaded;

private:
  void open();
  void flush();
  void dropRetiredStreams();

  Owned<cl_context> Context;
  Owned<cl_command_queue> Service;
  std::shared_ptr<Stream> Legacy;
  std::vector<std::shared_ptr<Stream>> Streams;
  std::unique_ptr<Log> KernelLog;
  std::shared_ptr<Allocation> Heap;
  std::optional<cudaDeviceProp> Properties;
  Alarm Flusher{std::chrono::microseconds(300), [this] { flush(); }};
};

int attributeOf(const cudaDeviceProp &Prop, cudaDeviceAttr Attribute);

/// The most shared memory that a kernel can ask for.
size_t maxSharedBytes(const Hardware &Facts);
/// How many such blocks are sure to run at once on each multiprocessor.
unsigned residentBlocks(const Hardware &Facts, unsigned Threads,
                        size_t SharedBytes);

} // namespace cuclid

#endif
