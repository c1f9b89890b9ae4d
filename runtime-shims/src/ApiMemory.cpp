// The API for allocating memory and asking about it.
#include "Graph.h"
#include "Runtime.h"

#include <algorithm>

using namespace cuclid;

namespace {

void allocateForProgram(void **Pointer, MemoryKind Kind, size_t Size,
                        unsigned Flags = 0) {
  deref(Pointer) = nullptr;
  requireNoCapture();
  Device &Owner = currentDevice();
  if (!Size)
    return;
  std::shared_ptr<Allocation> Memory = allocateOrWait(Owner, Kind, Size);
  Memory->Flags = Flags;
  Memory->giveToProgram();
  *Pointer = Memory->Address;
}

/// Frees memory once no device can be using it.
void release(Allocation &Memory) {
  requireNoCapture();
  for (const std::unique_ptr<Device> &User : devices())
    if (User.get() == &Memory.Owner || Memory.isOnHost() ||
        User->Settings.Peers.count(Memory.Owner.Ordinal))
      User->synchronize();
  require(Memory.belongsToProgram());
  Memory.takeFromProgram();
}

cudaError_t freeEither(void *Pointer, MemoryKind One, MemoryKind Other) {
  return api([&] {
    currentDevice();
    if (!Pointer)
      return;
    std::shared_ptr<Allocation> Memory =
        runtime().Memory.programsAllocation(Pointer);
    require(Memory->Kind == One || Memory->Kind == Other);
    release(*Memory);
    if (Memory.use_count() == 1)
      Memory->Owner.Spares.take(*Memory);
  });
}

std::shared_ptr<Allocation> hostMemoryAt(const void *Pointer) {
  std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer);
  require(Memory && Memory->isOnHost());
  return Memory;
}

void checkHint(const void *Pointer, size_t Bytes) {
  require(Bytes != 0);
  std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer);
  if (Memory)
    require(Memory->Kind == MemoryKind::Managed &&
            Memory->holds(Pointer, Bytes));
  else
    require(Pointer && currentDevice().Facts.Memory == MemoryModel::Host);
}

void checkLocation(cudaMemLocation Location) {
  if (Location.type == cudaMemLocationTypeDevice)
    deviceAt(Location.id);
}

} // namespace

cudaError_t cudaMalloc(void **Pointer, size_t Size) {
  return api([&] { allocateForProgram(Pointer, MemoryKind::Device, Size); });
}

cudaError_t cudaMallocPitch(void **Pointer, size_t *Pitch, size_t Width,
                            size_t Height) {
  return api([&] {
    require(Width <= SIZE_MAX / 2, cudaErrorMemoryAllocation);
    deref(Pitch) = alignUp(Width, 512);
    allocateForProgram(
        Pointer, MemoryKind::Device,
        checkedProduct(*Pitch, Height, cudaErrorMemoryAllocation));
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *Pitched, cudaExtent Extent) {
  size_t Rows = 0;
  cudaError_t Checked = api([&] {
    deref(Pitched) = {nullptr, 0, Extent.width, Extent.height};
    Rows =
        checkedProduct(Extent.height, Extent.depth, cudaErrorMemoryAllocation);
  });
  return Checked ? Checked
                 : cudaMallocPitch(&Pitched->ptr, &Pitched->pitch, Extent.width,
                                   Rows);
}

cudaError_t cudaMallocManaged(void **Pointer, size_t Size, unsigned Flags) {
  return api([&] {
    require(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost);
    allocateForProgram(Pointer, MemoryKind::Managed, Size);
  });
}

cudaError_t cudaFree(void *Pointer) {
  return freeEither(Pointer, MemoryKind::Device, MemoryKind::Managed);
}

cudaError_t cudaHostAlloc(void **Pointer, size_t Size, unsigned Flags) {
  return api([&] {
    require(Flags <= (cudaHostAllocPortable | cudaHostAllocMapped |
                      cudaHostAllocWriteCombined));
    allocateForProgram(Pointer, MemoryKind::Pinned, Size,
                       Flags | cudaHostAllocMapped);
  });
}

cudaError_t cudaMallocHost(void **Pointer, size_t Size) {
  return cudaHostAlloc(Pointer, Size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void *Pointer) {
  return freeEither(Pointer, MemoryKind::Pinned, MemoryKind::Pinned);
}

cudaError_t cudaHostRegister(void *Pointer, size_t Size, unsigned Flags) {
  return api([&] {
    require(Pointer && Size && Flags < 2 * cudaHostRegisterReadOnly);
    std::shared_ptr<Allocation> Known = runtime().Memory.find(Pointer);
    require(!Known || Known->Kind == MemoryKind::Registered);
    require(!runtime().Memory.overlaps(Pointer, Size),
            cudaErrorHostMemoryAlreadyRegistered);
    std::shared_ptr<Allocation> Memory =
        registerHostMemory(currentDevice(), Pointer, Size);
    Memory->Flags = Flags;
    Memory->giveToProgram();
  });
}

cudaError_t cudaHostUnregister(void *Pointer) {
  return api([&] {
    require(runtime().Memory.find(Pointer) != nullptr,
            cudaErrorHostMemoryNotRegistered);
    std::shared_ptr<Allocation> Memory =
        runtime().Memory.programsAllocation(Pointer);
    require(Memory->Kind == MemoryKind::Registered);
    release(*Memory);
  });
}

cudaError_t cudaHostGetDevicePointer(void **DevicePointer, void *Pointer,
                                     unsigned Flags) {
  return api([&] {
    require(Flags == 0);
    if (!hostMemoryAt(Pointer)->IsReachable)
      fail(cudaErrorNotSupported,
           currentDevice().Facts.Name +
               " cannot use this host memory in place; copy it, or choose "
               "another device with CUCLID_DEVICE");
    deref(DevicePointer) = Pointer;
  });
}

cudaError_t cudaHostGetFlags(unsigned *Flags, void *Pointer) {
  return api([&] { deref(Flags) = hostMemoryAt(Pointer)->Flags; });
}

cudaError_t cudaMemGetInfo(size_t *Free, size_t *Total) {
  return api([&] {
    const Device &Current = currentDevice();
    if (Free)
      *Free = freeBytes(Current);
    if (Total)
      *Total = Current.Facts.GlobalBytes;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *Attributes,
                                     const void *Pointer) {
  return api([&] {
    constexpr cudaMemoryType TypeOfKind[] = {
        cudaMemoryTypeDevice, cudaMemoryTypeManaged, cudaMemoryTypeHost,
        cudaMemoryTypeHost};
    auto *Address = const_cast<void *>(Pointer);
    std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer);
    if (!Memory) {
      deref(Attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId,
                           nullptr, Address};
      return;
    }
    cudaMemoryType Type = TypeOfKind[unsigned(Memory->Kind)];
    deref(Attributes) = {Type,
                         Memory->Owner.Ordinal,
                         Memory->IsReachable ? Address : nullptr,
                         Memory->isOnHost() ? Address : nullptr,
                         Type,
                         Type == cudaMemoryTypeManaged};
  });
}

cudaError_t cudaGetSymbolAddress(void **Pointer, const void *Symbol) {
  return api([&] {
    Allocation &Storage = runtime().Code.variable(currentDevice(), Symbol);
    Storage.Mirror.reset();
    deref(Pointer) = Storage.Address;
  });
}

cudaError_t cudaGetSymbolSize(size_t *Size, const void *Symbol) {
  return api([&] {
    deref(Size) = runtime().Code.variable(currentDevice(), Symbol).Size;
  });
}

cudaError_t cuclidGetBuffer(cl_mem *Buffer, size_t *Offset,
                            const void *Pointer) {
  return api([&] {
    std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer);
    require(Memory && !Memory->isOnHost());
    Memory->Owner.HasLentBuffers = true;
    Memory->Owner.awaitUpload();
    deref(Buffer) = Memory->Buffer.get();
    deref(Offset) = Memory->offsetOf(Pointer);
  });
}

cudaError_t cuclidGetAddressRange(void **Start, size_t *Size,
                                  const void *Pointer) {
  return api([&] {
    std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer);
    require(Memory != nullptr);
    deref(Start) = Memory->Address;
    deref(Size) = Memory->Size;
  });
}

cudaError_t cudaMemAdvise(const void *Pointer, size_t Bytes,
                          cudaMemoryAdvise Advice, cudaMemLocation Location) {
  return api([&] {
    require(Advice >= cudaMemAdviseSetReadMostly &&
            Advice <= cudaMemAdviseUnsetAccessedBy);
    checkHint(Pointer, Bytes);
    if (Advice > cudaMemAdviseUnsetReadMostly)
      checkLocation(Location);
  });
}

cudaError_t cudaMemPrefetchAsync(const void *Pointer, size_t Bytes,
                                 cudaMemLocation Location, unsigned Flags,
                                 cudaStream_t Handle) {
  return api([&] {
    require(Flags == 0 && Location.type != cudaMemLocationTypeInvalid);
    const std::shared_ptr<Stream> In = findStream(Handle);
    checkHint(Pointer, Bytes);
    checkLocation(Location);
    if (const auto Memory = runtime().Memory.find(Pointer);
        Memory && Location.type == cudaMemLocationTypeDevice)
      In->Owner.Managed.prefetch(*In, *Memory);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t Handle, void *Pointer,
                                     size_t Bytes, unsigned Flags) {
  return api([&] {
    require(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost ||
            Flags == cudaMemAttachSingle);
    findStream(Handle);
    checkHint(Pointer, std::max<size_t>(Bytes, 1));
    // An allocation is attached as a whole.
    if (std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer))
      require(!Bytes || Bytes == Memory->Size);
  });
}
