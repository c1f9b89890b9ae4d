// The state of the process, and the frame that every API call runs in.
//
// One lock guards everything. It is held throughout a call, except while the
// call waits for a device.
#ifndef CUCLID_RUNTIME_RUNTIME_H
#define CUCLID_RUNTIME_RUNTIME_H

#include "Array.h"
#include "Device.h"
#include "Registry.h"
#include "Texture.h"

#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>

namespace cuclid {

struct Graph;
struct GraphExec;
struct Launch;

/// Follows the program in a build with --verify.
class Observer {
public:
  virtual ~Observer() = default;
  /// Prepares and starts a launch, in place of the runtime.
  virtual void launch(Stream &In, const Launch &Item) = 0;
  /// The launch is to be a node of a graph.
  virtual void place(Launch &Item) = 0;
  virtual void printed(std::string_view Strings,
                       const std::vector<uint64_t> &Args) = 0;
  /// May take over what is behind the memory, which is about to be freed.
  virtual void released(Allocation &Memory) = 0;
};

/// A value for a handle. None is used twice, so a stale handle is recognised.
template <class Handle> Handle newHandle();

/// The objects that a program refers to by one type of handle.
template <class Handle, class T, cudaError_t IfUnknown> struct HandleTable {
  std::unordered_map<Handle, std::shared_ptr<T>> Objects;

  Handle add(std::shared_ptr<T> Object) {
    auto Key = newHandle<Handle>();
    Objects.emplace(Key, std::move(Object));
    return Key;
  }
  std::shared_ptr<T> operator[](Handle Key) const {
    auto Found = Objects.find(Key);
    require(Found != Objects.end(), IfUnknown);
    return Found->second;
  }
  void remove(Handle Key) { require(Objects.erase(Key), IfUnknown); }
  void removeAllOn(const Device &Owner) {
    for (auto It = Objects.begin(); It != Objects.end();)
      It = &It->second->Owner == &Owner ? Objects.erase(It) : std::next(It);
  }
};

struct Runtime {
  std::mutex Lock;
  std::atomic<bool> IsExiting{false};
  bool IsUnloading = false; ///< Later in the exit: the drivers may be gone.
  int Process = 0;          ///< The one that looked for devices, or 0.
  uintptr_t LastHandle = 16;
  std::set<std::string> Reported;

  bool Verbose = false;
  bool WaitsLocked = false; ///< For a driver that is not safe for threads.
  std::optional<Target> ForcedTarget;
  Use Vectors = Use::WhereFaster, Specialising = Use::WhereFaster,
      Banks = Use::WhereFaster, Replicating = Use::WhereFaster;
  /// As much as had to be found; and all, once the program asks for a listing.
  std::vector<Hardware> AllHardware, Listed;
  std::vector<cuclidDeviceInfo> Listing;
  std::vector<std::unique_ptr<Device>> Devices;

  AddressMap Memory;
  Registry Code;
  std::unique_ptr<Worker> Builder; ///< See inBackground.
  Observer *Watcher = nullptr;
  HandleTable<cudaStream_t, Stream, cudaErrorInvalidResourceHandle> Streams;
  HandleTable<cudaEvent_t, Event, cudaErrorInvalidResourceHandle> Events;
  HandleTable<cudaMemPool_t, Pool, cudaErrorInvalidValue> Pools;
  HandleTable<cudaGraph_t, Graph, cudaErrorInvalidValue> Graphs;
  HandleTable<cudaGraphExec_t, GraphExec, cudaErrorInvalidValue> GraphExecs;
  std::unordered_map<cudaGraphNode_t, Graph *> GraphOfNode;
  HandleTable<cudaArray_t, Array, cudaErrorInvalidResourceHandle> Arrays;
  HandleTable<cudaMipmappedArray_t, MipmappedArray,
              cudaErrorInvalidResourceHandle>
      Mipmaps;
  HandleTable<cudaTextureObject_t, Texture, cudaErrorInvalidValue> Textures;
  /// By the storage of the reference's variable.
  std::map<const Allocation *, BoundReference> References;
};

/// Has no destructor, since the API can be called while a thread ends.
struct ThreadState {
  cudaError_t LastError = cudaSuccess;
  Device *Current = nullptr;
  bool DrawsApart = false; ///< See DriverRandom.
  cudaStreamCaptureMode CaptureMode = cudaStreamCaptureModeGlobal;
  bool RunsHostFunctions = false;
  bool IsQuiet = false; ///< Its failures are not explained.
};

// These two are exported, and there is no other state, so that the copies of
// the static library in a program and its shared libraries act as one.
__attribute__((visibility("default"))) Runtime &runtime();
__attribute__((visibility("default"))) ThreadState &thisThread();

template <class Handle> Handle newHandle() {
  return reinterpret_cast<Handle>(++runtime().LastHandle);
}

/// The devices that the program sees. Fails if there is none.
const std::vector<std::unique_ptr<Device>> &devices();
Device &deviceAt(int Ordinal);
/// The calling thread's device, perhaps not yet opened, perhaps faulted.
Device &selectedDevice();
/// The calling thread's device, ready for work.
Device &currentDevice();

/// Keeps code from being unloaded under running kernels, and lets what those
/// print or fail with come out.
void finishAllWork();

/// Has \p Build run without the lock, on the thread for builds that nobody is
/// waiting for. If it fails nothing is said, and at exit it may be dropped.
void inBackground(std::function<void()> Build);
void awaitBuilds();

/// Arranges to tidy up after the calling thread, which is about to queue work.
void watchThreadExit();

/// What the target is called in CUCLID_TARGET and in messages.
const char *nameOf(Target Which);

cudaError_t runApiCall(void (*Call)(const void *), const void *Body);

/// Runs \p Body under the lock, and returns and records how it ended.
template <class Function> cudaError_t api(const Function &Body) {
  return runApiCall(
      [](const void *Erased) { (*static_cast<const Function *>(Erased))(); },
      &Body);
}

/// Lets other threads in while \p Wait runs. It must touch no shared state.
template <class Function> auto unlocked(const Function &Wait) {
  if (runtime().WaitsLocked)
    return Wait();
  struct Relock {
    ~Relock() { runtime().Lock.lock(); }
  } AtEnd;
  runtime().Lock.unlock();
  return Wait();
}

/// The same for a wait on the kernels of \p Busy, which are charged its time.
template <class Function> cl_int waitOn(Device &Busy, const Function &Wait) {
  const auto Start = std::chrono::steady_clock::now();
  const cl_int Status = unlocked(Wait);
  Busy.Waits.charge(std::chrono::steady_clock::now() - Start);
  return Status;
}

} // namespace cuclid

#endif
