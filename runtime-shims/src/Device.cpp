#include "Device.h"

#include "Runtime.h"

#include <algorithm>
#include <utility>

namespace cuclid {

Device::Device(const Hardware &Facts, int Ordinal)
    : Facts(Facts), Ordinal(Ordinal),
      GraphMemory(std::make_shared<Pool>(*this)) {}

Device &Device::ready() {
  if (!isOpen())
    open();
  require(!Fault, Fault);
  return *this;
}

void Device::open() {
  if (runtime().Verbose)
    report("device " + std::to_string(Ordinal) + ": " + Facts.Name + " (" +
           Facts.Platform + ", driver " + Facts.Driver + ")");
  if (Facts.get<cl_uint>(CL_DEVICE_ADDRESS_BITS) != 64)
    fail(
        cudaErrorDevicesUnavailable,
        Facts.Name +
            " lacks 64-bit pointers; choose another device with CUCLID_DEVICE");
  std::optional<LargeThreadStacks> ForWorkers;
  if (Facts.IsCpu)
    ForWorkers.emplace();
  // An attempt that failed later may have left builds running in it.
  if (!Context) {
    Context = create("open the device", clCreateContext, nullptr, 1, &Facts.Id,
                     nullptr, nullptr);
    Preloaded.start(*this);
  }
  Service = createQueue();
  if (Facts.Memory == MemoryModel::Buffers)
    Addresses = std::make_unique<AddressKernels>(*this);
  Legacy = createStream(cudaStreamDefault);
  runtime().Memory.shareHostMemoryWith(*this);
}

void Device::reset() {
  if (isOpen()) {
    // First, so that a failure leaves the device as it was.
    auto Fresh = std::make_shared<Stream>(*this, cudaStreamDefault, 0);
    // A fault is what a reset cures, so it is no reason to stop.
    try {
      synchronize();
    } catch (const Failure &) { // NOLINT(bugprone-empty-catch)
    }
    Runtime &State = runtime();
    State.Streams.removeAllOn(*this);
    State.Events.removeAllOn(*this);
    State.Pools.removeAllOn(*this);
    State.Arrays.removeAllOn(*this);
    State.Mipmaps.removeAllOn(*this);
    State.Textures.removeAllOn(*this);
    Managed.forgetAll();
    State.Memory.freeAllOn(*this);
    Streams = {Legacy = std::move(Fresh)};
    LastCooperativeLaunch.reset();
    TrailingUpload.reset();
    KernelLog.reset();
    Heap.reset();
    Spares = {};
    State.Code.resetVariablesOn(*this);
    forgetUnloadedReferences();
  }
  Settings = {};
  Fault = cudaSuccess;
}

bool Device::canAccess(const Device &Peer) const {
  // Other devices have an address space each, in a context of their own.
  return this != &Peer && Facts.Memory == MemoryModel::Host &&
         Peer.Facts.Memory == MemoryModel::Host;
}

Owned<cl_command_queue>
Device::createQueue(cl_command_queue_properties Properties) const {
  return create("create a queue", clCreateCommandQueue, context(), Facts.Id,
                Properties);
}

Owned<cl_mem> Device::createBuffer(cl_mem_flags Flags, size_t Size,
                                   const void *Host) const {
  return create("create a buffer", clCreateBuffer, context(), Flags, Size,
                const_cast<void *>(Host));
}

std::shared_ptr<Stream> Device::createStream(unsigned Flags, int Priority) {
  awaitUpload();
  dropRetiredStreams();
  return Streams.emplace_back(std::make_shared<Stream>(*this, Flags, Priority));
}

std::shared_ptr<Stream> Device::perThreadStream() {
  for (const std::shared_ptr<Stream> &Each : Streams)
    if (Each->DefaultOf == std::this_thread::get_id())
      return Each;
  std::shared_ptr<Stream> Created = createStream(cudaStreamDefault);
  Created->DefaultOf = std::this_thread::get_id();
  return Created;
}

void Device::retire(Stream &Unwanted) {
  Unwanted.IsRetired = true;
  Unwanted.DefaultOf = {};
  Unwanted.Capturing.reset();
  dropRetiredStreams();
}

void Device::retirePerThreadStream() {
  for (const std::shared_ptr<Stream> &Each : Streams)
    if (Each->DefaultOf == std::this_thread::get_id())
      return retire(*Each);
}

void Device::dropRetiredStreams() {
  auto IsGone = [](const std::shared_ptr<Stream> &Each) {
    return Each->IsRetired && Each->isIdle();
  };
  Streams.erase(std::remove_if(Streams.begin(), Streams.end(), IsGone),
                Streams.end());
}

void Device::awaitUpload() const {
  // If it has failed, the next wait for its stream says so.
  if (Marker Written = std::exchange(TrailingUpload, nullptr))
    await(Written);
}

void Device::flush() {
  for (const std::shared_ptr<Stream> &Each : Streams)
    Each->flush();
}

void Device::synchronize() {
  cl_int Status = CL_SUCCESS;
  // A copy, since other threads can add streams while this one waits.
  for (const std::shared_ptr<Stream> &Each : std::vector(Streams))
    Status = std::min(Status, Each->finish());
  afterWait(Status);
  dropRetiredStreams();
}

void Device::takeResults(cl_int Status) {
  if (!Fault && Status < 0) {
    Fault = cudaErrorIllegalAddress;
    report("error: a kernel crashed on " + Facts.Name + " (OpenCL error " +
           std::to_string(Status) +
           "); the usual cause is an access outside its memory");
  }
  if (!Fault && KernelLog)
    Fault = KernelLog->drain();
}

void Device::afterWait(cl_int Status) {
  takeResults(Status);
  require(!Fault, Fault);
}

Log &Device::log() {
  if (!KernelLog)
    KernelLog = std::make_unique<Log>(*this, Settings.LogBytes);
  return *KernelLog;
}

void Device::dropLog() {
  synchronize();
  KernelLog.reset();
}

Allocation &Device::heap() {
  if (Heap)
    return *Heap;
  // The layout is cuclid_heap's, in device/heap.cl: a header, a bit for each
  // cell, and the cells.
  constexpr size_t CellBytes = 16, CellsPerGroup = 8 * CellBytes;
  size_t Cells = alignUp(Settings.HeapBytes / CellBytes + 1, CellsPerGroup);
  std::vector<cl_uint> Start((CellBytes + Cells / 8) / sizeof(cl_uint));
  Start[0] = Cells;
  size_t StartBytes = Start.size() * sizeof(cl_uint);
  std::shared_ptr<Allocation> Created =
      allocate(*this, MemoryKind::Device, StartBytes + Cells * CellBytes);
  Created->write(0, Start.data(), StartBytes);
  Heap = std::move(Created);
  return *Heap;
}

} // namespace cuclid
