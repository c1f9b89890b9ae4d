#include "Hardware.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>

namespace cuclid {
namespace {

using Choice = std::vector<const Hardware *>;

template <class T, class Function, class... Args>
std::vector<T> listOf(Function List, Args... Arguments) {
  cl_uint Count = 0;
  if (List(Arguments..., 0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<T> Items(Count);
  List(Arguments..., Count, Items.data(), nullptr);
  return Items;
}

/// NVIDIA quotes 48 KB of local memory, but static arrays can have what CUDA
/// offers a block, less the 1 KB that the driver keeps.
size_t nvidiaLocalBytes(const Hardware &Device) {
  static constexpr std::pair<unsigned, size_t> KilobytesByCapability[] = {
      {70, 95}, {75, 63},  {80, 162},  {86, 98}, {87, 162},
      {89, 98}, {90, 226}, {100, 226}, {120, 98}};
  for (auto [Row, Kilobytes] : KilobytesByCapability)
    if (Row == Device.Capability)
      return Kilobytes << 10;
  return Device.QuotedLocalBytes;
}

void describeMemory(Hardware &Device) {
  auto Svm = Device.get<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES);
  if (!Svm || Device.has(SlowSvm)) {
    Device.Memory = MemoryModel::Buffers;
    Device.SharesHostMemory = Device.has(SharesHostBuffers);
  } else {
    Device.Memory = Device.IsCpu ? MemoryModel::Host : MemoryModel::Svm;
    Device.SharesHostMemory =
        Device.IsCpu || (Svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
  }
  Device.GlobalBytes = Device.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  Device.QuotedLocalBytes = Device.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  Device.LocalBytes =
      Device.has(TakesPtx) ? nvidiaLocalBytes(Device) : Device.QuotedLocalBytes;
}

Hardware describe(cl_platform_id Platform, cl_device_id Id) {
  Hardware Device{};
  Device.Id = Id;
  Device.Name = queryText(clGetDeviceInfo, Id, CL_DEVICE_NAME);
  Device.Driver = queryText(clGetDeviceInfo, Id, CL_DRIVER_VERSION);
  Device.Platform = queryText(clGetPlatformInfo, Platform, CL_PLATFORM_NAME);
  Device.Needs = workaroundsFor(Device.Platform, Device.Driver);
  auto Type = Device.get<cl_device_type>(CL_DEVICE_TYPE);
  Device.IsGpu = Type & CL_DEVICE_TYPE_GPU;
  Device.IsCpu = !Device.IsGpu && (Type & CL_DEVICE_TYPE_CPU);
  Device.HasDouble =
      Device.get<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  Device.RoundsDivision =
      Device.get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  Device.ComputeUnits = Device.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  Device.MaxGroupSize = Device.get<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  Device.MaxGroupShape =
      Device.get<std::array<size_t, 3>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  if (Device.has(TakesPtx))
    Device.Capability =
        Device.get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) * 10 +
        Device.get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  describeMemory(Device);
  return Device;
}

std::vector<std::string_view> splitAtCommas(std::string_view Text) {
  std::vector<std::string_view> Items;
  while (!Text.empty()) {
    Items.push_back(Text.substr(0, Text.find(',')));
    Text.remove_prefix(std::min(Text.size(), Items.back().size() + 1));
  }
  return Items;
}

std::optional<size_t> parseIndex(std::string_view Text) {
  size_t Index = 0;
  auto [End, Error] = std::from_chars(Text.begin(), Text.end(), Index);
  if (Error != std::errc() || End != Text.end())
    return std::nullopt;
  return Index;
}

bool mentions(std::string_view Text, std::string_view Part) {
  auto SameLetter = [](unsigned char A, unsigned char B) {
    return std::tolower(A) == std::tolower(B);
  };
  return std::search(Text.begin(), Text.end(), Part.begin(), Part.end(),
                     SameLetter) != Text.end();
}

/// The first GPU or else the first device, and the others like it.
Choice chooseByDefault(const std::vector<Hardware> &All) {
  auto Best = std::find_if(All.begin(), All.end(),
                           [](const Hardware &Device) { return Device.IsGpu; });
  if (Best == All.end())
    Best = All.begin();
  Choice Chosen;
  for (const Hardware &Device : All)
    if (Device.Platform == Best->Platform && Device.IsGpu == Best->IsGpu)
      Chosen.push_back(&Device);
  return Chosen;
}

Choice chooseWanted(const std::vector<Hardware> &All, std::string_view Wanted) {
  Choice Chosen;
  for (std::string_view Item : splitAtCommas(Wanted)) {
    size_t Before = Chosen.size();
    // A number that is no index may still be part of a name, such as "4090".
    if (auto Index = parseIndex(Item); Index && *Index < All.size())
      Chosen.push_back(&All[*Index]);
    else if (!Index || Item.size() > 2)
      for (const Hardware &Device : All)
        if (mentions(Device.Name, Item) || mentions(Device.Platform, Item))
          Chosen.push_back(&Device);
    if (Chosen.size() == Before)
      return {};
  }
  return Chosen;
}

/// As in CUDA, the list ends at its first item that is not a device.
Choice keepVisible(const Choice &Devices, std::string_view Visible) {
  Choice Kept;
  for (std::string_view Item : splitAtCommas(Visible)) {
    auto Index = parseIndex(Item);
    if (!Index || *Index >= Devices.size())
      break;
    if (std::count(Kept.begin(), Kept.end(), Devices[*Index]))
      return {};
    Kept.push_back(Devices[*Index]);
  }
  return Kept;
}

} // namespace

std::vector<Hardware> findHardware(bool UpToGpu) {
  prepareDriverEnvironment();
  LargeThreadStacks ForWorkers;
  std::vector<Hardware> All;
  for (cl_platform_id Platform : listOf<cl_platform_id>(clGetPlatformIDs)) {
    for (cl_device_id Id :
         listOf<cl_device_id>(clGetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL))
      All.push_back(describe(Platform, Id));
    if (UpToGpu &&
        std::any_of(All.begin(), All.end(),
                    [](const Hardware &Device) { return Device.IsGpu; }))
      break;
  }
  return All;
}

Choice chooseHardware(const std::vector<Hardware> &All, const char *Wanted,
                      const char *Visible) {
  Choice Chosen =
      Wanted && *Wanted ? chooseWanted(All, Wanted) : chooseByDefault(All);
  if (!Visible || Chosen.empty() || Chosen.front()->has(HidesDevices))
    return Chosen;
  return keepVisible(Chosen, Visible);
}

LargeThreadStacks::LargeThreadStacks() {
  // CUDA allows 512 KB to each of 1024 threads. Only touched pages are real.
  constexpr size_t Size = size_t(512 + 64) << 20;
  pthread_getattr_default_np(&Defaults);
  pthread_attr_getstacksize(&Defaults, &UsualSize);
  pthread_attr_setstacksize(&Defaults, std::max(Size, UsualSize));
  pthread_setattr_default_np(&Defaults);
}

LargeThreadStacks::~LargeThreadStacks() {
  pthread_attr_setstacksize(&Defaults, UsualSize);
  pthread_setattr_default_np(&Defaults);
  pthread_attr_destroy(&Defaults);
}

} // namespace cuclid
