// The API for the pools behind stream-ordered memory and graphs.
#include "Runtime.h"
#include "Work.h"

#include <algorithm>

using namespace cuclid;

namespace {

cudaMemPool_t defaultPool(Device &Of) {
  cudaMemPool_t &Handle = Of.ready().Settings.DefaultPool;
  if (!Handle)
    Handle = runtime().Pools.add(std::make_shared<Pool>(Of));
  return Handle;
}

int *policyOf(Pool &Of, cudaMemPoolAttr Attribute) {
  size_t Index = Attribute - cudaMemPoolReuseFollowEventDependencies;
  return Index < Of.ReusePolicies.size() ? &Of.ReusePolicies[Index] : nullptr;
}

uint64_t &counterOf(Pool &Of, cudaMemPoolAttr Attribute) {
  constexpr uint64_t Pool::*Counters[] = {&Pool::ReleaseThreshold,
                                          &Pool::Reserved, &Pool::MostReserved,
                                          &Pool::Used, &Pool::MostUsed};
  size_t Index = Attribute - cudaMemPoolAttrReleaseThreshold;
  require(Index < std::size(Counters));
  return Of.*Counters[Index];
}

/// A device's graph memory is a pool, with other names for its attributes.
cudaMemPoolAttr asPoolAttribute(cudaGraphMemAttributeType Attribute) {
  constexpr cudaMemPoolAttr Twins[] = {
      cudaMemPoolAttrUsedMemCurrent, cudaMemPoolAttrUsedMemHigh,
      cudaMemPoolAttrReservedMemCurrent, cudaMemPoolAttrReservedMemHigh};
  require(unsigned(Attribute) < std::size(Twins));
  return Twins[Attribute];
}

void setCounter(Pool &Of, cudaMemPoolAttr Attribute, void *Value) {
  uint64_t Wanted = deref(static_cast<uint64_t *>(Value));
  bool IsWatermark = Attribute == cudaMemPoolAttrReservedMemHigh ||
                     Attribute == cudaMemPoolAttrUsedMemHigh;
  require(Attribute == cudaMemPoolAttrReleaseThreshold ||
          (IsWatermark && Wanted == 0));
  counterOf(Of, Attribute) = Wanted;
}

} // namespace

std::shared_ptr<Allocation>
cuclid::allocateFrom(const std::shared_ptr<Pool> &From, size_t Size) {
  require(Size <= From->Limit - std::min(From->Limit, From->Used),
          cudaErrorMemoryAllocation);
  std::shared_ptr<Allocation> Memory =
      allocateOrWait(From->Owner.ready(), MemoryKind::Device, Size);
  Memory->joinPool(From);
  return Memory;
}

Free cuclid::freeOf(const void *Pointer) {
  std::shared_ptr<Allocation> Memory = runtime().Memory.find(Pointer);
  require(Memory && Memory->Address == Pointer);
  require(Memory->Kind != MemoryKind::Managed, cudaErrorNotSupported);
  require(!Memory->isOnHost());
  return {Memory};
}

cudaMemPool_t cuclid::currentPool(Device &Of) {
  return Of.Settings.CurrentPool ? Of.Settings.CurrentPool : defaultPool(Of);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *Handle, int Ordinal) {
  return api([&] { deref(Handle) = defaultPool(deviceAt(Ordinal)); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *Handle, int Ordinal) {
  return api([&] { deref(Handle) = currentPool(deviceAt(Ordinal)); });
}

cudaError_t cudaDeviceSetMemPool(int Ordinal, cudaMemPool_t Handle) {
  return api([&] {
    Device &Owner = deviceAt(Ordinal);
    require(&runtime().Pools[Handle]->Owner == &Owner);
    Owner.Settings.CurrentPool = Handle;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *Handle,
                              const cudaMemPoolProps *Props) {
  return api([&] {
    require(Handle && deref(Props).allocType == cudaMemAllocationTypePinned);
    if (Props->location.type != cudaMemLocationTypeDevice ||
        Props->handleTypes != cudaMemHandleTypeNone)
      fail(cudaErrorNotSupported, "a memory pool must be on a device, and "
                                  "cannot be shared with other processes");
    auto Created = std::make_shared<Pool>(deviceAt(Props->location.id).ready());
    if (Props->maxSize)
      Created->Limit = Props->maxSize;
    *Handle = runtime().Pools.add(Created);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t Handle) {
  return api([&] {
    DeviceSettings &Settings = runtime().Pools[Handle]->Owner.Settings;
    require(Handle != Settings.DefaultPool);
    if (Settings.CurrentPool == Handle)
      Settings.CurrentPool = nullptr;
    runtime().Pools.remove(Handle);
  });
}

// Freed memory leaves a pool when its stream is synchronised: none is spare.
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t Handle, size_t) {
  return api([&] { runtime().Pools[Handle]; });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t Handle,
                                 const cudaMemAccessDesc *Wanted,
                                 size_t Count) {
  return api([&] {
    Device &Owner = runtime().Pools[Handle]->Owner;
    require(Wanted || !Count);
    for (const cudaMemAccessDesc *Each = Wanted; Each != Wanted + Count;
         ++Each) {
      Device &User = deviceAt(Each->location.id);
      require(&User == &Owner || User.canAccess(Owner) ||
                  Each->flags == cudaMemAccessFlagsProtNone,
              cudaErrorInvalidDevice);
    }
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t Handle,
                                    cudaMemPoolAttr Attribute, void *Value) {
  return api([&] {
    Pool &Changed = *runtime().Pools[Handle];
    if (int *Policy = policyOf(Changed, Attribute))
      *Policy = deref(static_cast<int *>(Value));
    else
      setCounter(Changed, Attribute, Value);
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t Handle,
                                    cudaMemPoolAttr Attribute, void *Value) {
  return api([&] {
    Pool &Asked = *runtime().Pools[Handle];
    if (int *Policy = policyOf(Asked, Attribute))
      deref(static_cast<int *>(Value)) = *Policy;
    else
      deref(static_cast<uint64_t *>(Value)) = counterOf(Asked, Attribute);
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int Ordinal,
                                           cudaGraphMemAttributeType Attribute,
                                           void *Value) {
  return api([&] {
    deref(static_cast<uint64_t *>(Value)) =
        counterOf(*deviceAt(Ordinal).GraphMemory, asPoolAttribute(Attribute));
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int Ordinal,
                                           cudaGraphMemAttributeType Attribute,
                                           void *Value) {
  return api([&] {
    setCounter(*deviceAt(Ordinal).GraphMemory, asPoolAttribute(Attribute),
               Value);
  });
}

// A graph's memory goes when the graph does, so here too nothing is spare.
cudaError_t cudaDeviceGraphMemTrim(int Ordinal) {
  return api([&] { deviceAt(Ordinal); });
}
