// The API for choosing, describing and configuring devices.
#include "Graph.h"
#include "Runtime.h"

#include <algorithm>
#include <cstdio>
#include <strings.h>

using namespace cuclid;

namespace {

void setFlags(Device &Of, unsigned Flags) {
  unsigned Schedule = Flags & cudaDeviceScheduleMask;
  require(Flags <= cudaDeviceMask && (Schedule & (Schedule - 1)) == 0);
  Of.Settings.Flags = Flags | cudaDeviceMapHost;
}

size_t &limitOf(Device &Of, cudaLimit Limit) {
  switch (Limit) {
  case cudaLimitStackSize:
    return Of.Settings.StackBytes;
  case cudaLimitPrintfFifoSize:
    return Of.Settings.LogBytes;
  case cudaLimitMallocHeapSize:
    return Of.Settings.HeapBytes;
  case cudaLimitDevRuntimePendingLaunchCount:
    return Of.Settings.PendingLaunches;
  case cudaLimitMaxL2FetchGranularity:
    return Of.Settings.FetchBytes;
  case cudaLimitPersistingL2CacheSize:
    return Of.Settings.PersistingBytes;
  default:
    fail(cudaErrorUnsupportedLimit);
  }
}

std::array<char, 32> busIdOf(Device &Of) {
  cudaDeviceProp Prop = Of.properties();
  std::array<char, 32> Text{};
  std::snprintf(Text.data(), Text.size(), "%04X:%02X:%02X.0", Prop.pciDomainID,
                Prop.pciBusID, Prop.pciDeviceID);
  return Text;
}

void listHardware(Runtime &State) {
  State.Listed = findHardware(/*UpToGpu=*/false);
  for (const Hardware &Facts : State.Listed) {
    const char *Kind = Facts.IsCpu ? "CPU" : "accelerator";
    cuclidDeviceInfo Info = {Facts.Id,
                             Facts.Name.c_str(),
                             Facts.Platform.c_str(),
                             Facts.Driver.c_str(),
                             Facts.IsGpu ? "GPU" : Kind,
                             nameOf(Facts.defaultTarget()),
                             Facts.GlobalBytes,
                             Facts.ComputeUnits,
                             Facts.HasDouble,
                             -1};
    for (const std::unique_ptr<Device> &Chosen : State.Devices)
      if (Chosen->Facts.Id == Facts.Id)
        Info.ordinal = Chosen->Ordinal;
    State.Listing.push_back(Info);
  }
}

} // namespace

cudaError_t cudaRuntimeGetVersion(int *Version) {
  return api([&] { deref(Version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int *Version) {
  return cudaRuntimeGetVersion(Version);
}

cudaError_t cudaGetDeviceCount(int *Count) {
  return api([&] {
    deref(Count) = 0;
    *Count = devices().size();
  });
}

cudaError_t cuclidGetDevices(const cuclidDeviceInfo **Devices, int *Count) {
  cudaError_t Found = cudaGetDeviceCount(Count);
  return api([&] {
    Runtime &State = runtime();
    if (State.Listing.empty())
      listHardware(State);
    deref(Devices) = State.Listing.data();
    deref(Count) = State.Listing.size();
    require(Found == cudaSuccess, Found);
  });
}

cudaError_t cudaGetDevice(int *Ordinal) {
  return api([&] { deref(Ordinal) = selectedDevice().Ordinal; });
}

cudaError_t cudaSetDevice(int Ordinal) {
  return api([&] { thisThread().Current = &deviceAt(Ordinal); });
}

cudaError_t cudaInitDevice(int Ordinal, unsigned DeviceFlags, unsigned Flags) {
  return api([&] {
    Device &Opened = deviceAt(Ordinal).ready();
    if (Flags & cudaInitDeviceFlagsAreValid)
      setFlags(Opened, DeviceFlags);
  });
}

cudaError_t cudaChooseDevice(int *Ordinal, const cudaDeviceProp *Wanted) {
  return api([&] {
    // All devices have the same capability, so only their memory tells.
    size_t Bytes = deref(Wanted).totalGlobalMem;
    const Device *Best = &deviceAt(0);
    for (const std::unique_ptr<Device> &Each : devices())
      if (Best->Facts.GlobalBytes < std::min(Bytes, Each->Facts.GlobalBytes))
        Best = Each.get();
    deref(Ordinal) = Best->Ordinal;
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Prop, int Ordinal) {
  return api([&] { deref(Prop) = deviceAt(Ordinal).properties(); });
}

cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Attribute,
                                   int Ordinal) {
  return api([&] {
    deref(Value) = attributeOf(deviceAt(Ordinal).properties(), Attribute);
  });
}

cudaError_t cudaDeviceGetPCIBusId(char *Text, int Size, int Ordinal) {
  return api([&] {
    require(Text && Size > 0);
    std::snprintf(Text, Size, "%s", busIdOf(deviceAt(Ordinal)).data());
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int *Ordinal, const char *Text) {
  return api([&] {
    require(Text != nullptr);
    auto Found =
        std::find_if(devices().begin(), devices().end(), [&](const auto &Each) {
          return !strcasecmp(busIdOf(*Each).data(), Text);
        });
    require(Found != devices().end(), cudaErrorInvalidDevice);
    deref(Ordinal) = (*Found)->Ordinal;
  });
}

cudaError_t cudaSetDeviceFlags(unsigned Flags) {
  return api([&] { setFlags(selectedDevice(), Flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned *Flags) {
  return api([&] { deref(Flags) = selectedDevice().Settings.Flags; });
}

cudaError_t cudaDeviceSetLimit(cudaLimit Limit, size_t Value) {
  return api([&] {
    Device &Current = currentDevice();
    if (Limit == cudaLimitStackSize) {
      require(Value <= 512 << 10);
      Value = alignUp(Value, 16);
    } else if (Limit == cudaLimitPrintfFifoSize) {
      // Records here hold their format, so a size that suits CUDA is too small.
      Value = alignUp(
          std::clamp<size_t>(Value, DeviceSettings().LogBytes, size_t(2) << 30),
          8);
      if (Value != Current.Settings.LogBytes)
        Current.dropLog();
    } else if (Limit == cudaLimitMallocHeapSize) {
      require(!Current.hasHeap());
      require(Value <= std::min(freeBytes(Current), size_t(31) << 30),
              cudaErrorMemoryAllocation);
    } else if (Limit == cudaLimitMaxL2FetchGranularity) {
      require(Value <= 128);
    }
    limitOf(Current, Limit) = Value;
  });
}

cudaError_t cudaDeviceGetLimit(size_t *Value, cudaLimit Limit) {
  return api([&] { deref(Value) = limitOf(selectedDevice(), Limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache Config) {
  return api([&] {
    require(unsigned(Config) <= cudaFuncCachePreferEqual);
    selectedDevice().Settings.CacheConfig = Config;
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *Config) {
  return api([&] { deref(Config) = selectedDevice().Settings.CacheConfig; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig Config) {
  return api([&] { selectedDevice().Settings.SharedConfig = Config; });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *Config) {
  return api([&] { deref(Config) = selectedDevice().Settings.SharedConfig; });
}

cudaError_t cudaDeviceSynchronize() {
  return api([] {
    requireNoCapture();
    Device &Current = currentDevice();
    // Unlike the other unsafe calls, this one ends a capture in any mode.
    for (const std::shared_ptr<Stream> &Each : Current.streams())
      if (Each->Capturing)
        Each->Capturing->spoil(cudaErrorStreamCaptureUnsupported);
    Current.synchronize();
  });
}

cudaError_t cudaDeviceReset() {
  return api([] {
    selectedDevice().reset();
    thisThread().LastError = cudaSuccess;
  });
}

cudaError_t cudaDeviceCanAccessPeer(int *Can, int Ordinal, int Peer) {
  return api([&] { deref(Can) = deviceAt(Ordinal).canAccess(deviceAt(Peer)); });
}

cudaError_t cudaDeviceGetP2PAttribute(int *Value, cudaDeviceP2PAttr Attribute,
                                      int Ordinal, int Peer) {
  return api([&] {
    require(Ordinal != Peer, cudaErrorInvalidDevice);
    bool Can = deviceAt(Ordinal).canAccess(deviceAt(Peer));
    deref(Value) = Attribute == cudaDevP2PAttrPerformanceRank ? 0 : Can;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int Peer, unsigned Flags) {
  return api([&] {
    Device &Current = selectedDevice();
    require(Flags == 0);
    require(Current.canAccess(deviceAt(Peer)), cudaErrorPeerAccessUnsupported);
    require(Current.Settings.Peers.insert(Peer).second,
            cudaErrorPeerAccessAlreadyEnabled);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int Peer) {
  return api([&] {
    require(selectedDevice().Settings.Peers.erase(deviceAt(Peer).Ordinal),
            cudaErrorPeerAccessNotEnabled);
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(cudaLimit Limit, size_t Value) {
  return cudaDeviceSetLimit(Limit, Value);
}
cudaError_t cudaThreadGetLimit(size_t *Value, cudaLimit Limit) {
  return cudaDeviceGetLimit(Value, Limit);
}
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache Config) {
  return cudaDeviceSetCacheConfig(Config);
}
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *Config) {
  return cudaDeviceGetCacheConfig(Config);
}
