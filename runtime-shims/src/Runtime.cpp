#include "Runtime.h"

#include "DriverRandom.h"

#include <cstdlib>
#include <unistd.h>

namespace cuclid {
namespace {

constexpr const char *TargetNames[TargetCount] = {"portable", "native", "cpu",
                                                  "resumable"};

std::string environment(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

std::optional<Target> forcedTarget() {
  std::string Name = environment("CUCLID_TARGET");
  if (Name.empty())
    return std::nullopt;
  for (unsigned I = 0; I <= unsigned(Target::Cpu); ++I)
    if (Name == TargetNames[I])
      return Target(I);
  fail(cudaErrorInitializationError,
       "CUCLID_TARGET is '" + Name +
           "'; set it to portable, native or cpu, or unset it");
}

Use useIn(const std::string &Variable) {
  std::string Name = environment(Variable.c_str());
  if (Name.empty())
    return Use::WhereFaster;
  if (Name != "always" && Name != "never")
    fail(cudaErrorInitializationError,
         Variable + " is '" + Name +
             "'; set it to always or never, or unset it");
  return Name == "always" ? Use::Always : Use::Never;
}

/// A child of fork() has the queues, but not the threads that serve them.
bool ownsDrivers() { return runtime().Process == getpid(); }

void unload() {
  runtime().IsExiting = true;
  finishAllWork();
  api([] { runtime().IsUnloading = true; });
}

struct ThreadExit {
  ~ThreadExit() {
    if (!ownsDrivers())
      return;
    // This runs before any exit handler, among them those of a driver's
    // compiler, which queued kernels may still need.
    if (gettid() == getpid()) {
      runtime().IsExiting = true;
      finishAllWork();
      return;
    }
    api([] {
      for (const std::unique_ptr<Device> &Each : runtime().Devices)
        Each->retirePerThreadStream();
      // This thread too may be in exit().
      awaitBuilds();
    });
  }
};

void discover(Runtime &State) {
  State.ForcedTarget = forcedTarget();
  State.Vectors = useIn("CUCLID_VECTORS");
  State.Banks = useIn("CUCLID_BANKS");
  State.Replicating = useIn("CUCLID_REPLICAS");
  State.Specialising = useIn("CUCLID_SPECIALISE");
  std::string Log = environment("CUCLID_LOG");
  State.Verbose = !Log.empty() && Log != "0";
  State.AllHardware = findHardware(environment("CUCLID_DEVICE").empty());
  for (const Hardware *Chosen :
       chooseHardware(State.AllHardware, std::getenv("CUCLID_DEVICE"),
                      std::getenv("CUDA_VISIBLE_DEVICES")))
    State.Devices.push_back(
        std::make_unique<Device>(*Chosen, State.Devices.size()));
  for (const std::unique_ptr<Device> &Each : State.Devices)
    State.WaitsLocked |= Each->Facts.has(RunsInCaller);
  State.Process = getpid();
  std::atexit(unload);
}

std::string whyNoDevice(const std::vector<Hardware> &All) {
  if (All.empty())
    return "no OpenCL device was found; install your GPU's OpenCL driver, or "
           "one for the CPU (on Debian: apt install pocl-opencl-icd)";
  if (!chooseHardware(All, std::getenv("CUCLID_DEVICE"), nullptr).empty())
    return "CUDA_VISIBLE_DEVICES is '" + environment("CUDA_VISIBLE_DEVICES") +
           "', which hides every device";
  std::string Reason = "CUCLID_DEVICE is '" + environment("CUCLID_DEVICE") +
                       "', which matches no device; set it to one of these "
                       "numbers, or to part of a name:";
  for (size_t I = 0; I < All.size(); ++I)
    Reason += "\n  " + std::to_string(I) + ": " + All[I].Name + " (" +
              All[I].Platform + ")";
  return Reason;
}

} // namespace

Runtime &runtime() {
  // Never destroyed: the destructors of a program's globals call the API.
  static auto *State = new Runtime;
  return *State;
}

ThreadState &thisThread() {
  thread_local ThreadState State;
  return State;
}

const std::vector<std::unique_ptr<Device>> &devices() {
  Runtime &State = runtime();
  if (!State.Process)
    discover(State);
  if (State.Devices.empty())
    fail(cudaErrorNoDevice, whyNoDevice(State.AllHardware));
  return State.Devices;
}

Device &deviceAt(int Ordinal) {
  require(size_t(Ordinal) < devices().size(), cudaErrorInvalidDevice);
  return *devices()[Ordinal];
}

Device &selectedDevice() {
  Device *&Current = thisThread().Current;
  if (!Current)
    Current = &deviceAt(0);
  return *Current;
}

Device &currentDevice() { return selectedDevice().ready(); }

void finishAllWork() {
  if (!ownsDrivers() || thisThread().RunsHostFunctions)
    return;
  for (const std::unique_ptr<Device> &Each : runtime().Devices)
    api([&] { Each->synchronize(); });
  // Otherwise this may be under the loader's lock, which a compiler may need.
  if (runtime().IsExiting)
    api([] {
      if (runtime().Builder)
        runtime().Builder->cancel();
      awaitBuilds();
      for (const std::unique_ptr<Device> &Each : runtime().Devices)
        Each->Preloaded.save();
    });
}

void awaitBuilds() {
  if (Worker *Builder = runtime().Builder.get())
    unlocked([&] { Builder->drain(); });
}

void inBackground(std::function<void()> Build) {
  Runtime &State = runtime();
  if (State.IsExiting || State.WaitsLocked)
    return;
  if (!State.Builder)
    State.Builder = std::make_unique<Worker>(
        [] { thisThread().IsQuiet = thisThread().DrawsApart = true; });
  watchThreadExit();
  State.Builder->post([Build = std::move(Build)] {
    try {
      Build();
    } catch (const Failure &) {        // NOLINT(bugprone-empty-catch)
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch)
    }
  });
}

void watchThreadExit() { [[maybe_unused]] thread_local ThreadExit Watcher; }

const char *nameOf(Target Which) { return TargetNames[unsigned(Which)]; }

cudaError_t runApiCall(void (*Call)(const void *), const void *Body) {
  std::lock_guard<std::mutex> Guard(runtime().Lock);
  const DriverRandom Apart;
  try {
    require(!runtime().IsUnloading, cudaErrorCudartUnloading);
    Call(Body);
    return cudaSuccess;
  } catch (const Failure &Failed) {
    if (Failed.Code != cudaErrorNotReady)
      thisThread().LastError = Failed.Code;
    return Failed.Code;
  } catch (const std::bad_alloc &) {
    return thisThread().LastError = cudaErrorMemoryAllocation;
  } catch (const std::exception &Failed) {
    report(std::string("error: ") + Failed.what());
    return thisThread().LastError = cudaErrorOperatingSystem;
  }
}

} // namespace cuclid
