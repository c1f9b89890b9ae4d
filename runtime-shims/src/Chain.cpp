#include "Chain.h"

#include "Arguments.h"
#include "Ptx.h"
#include "Runtime.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cuclid {
namespace {

using Header = std::array<cl_uint, 4>;

size_t bytesOf(const Arg &Each) {
  return Each.Kind == ArgKind::Value ? Each.Size : sizeof(void *);
}

/// More would be resident, but would take too long to meet.
size_t mostGroups(const Hardware &Facts, dim3 Block) {
  return size_t(Facts.ComputeUnits) *
         std::min(residentBlocks(Facts, volume(Block), 0), 4U);
}

} // namespace

ChainLayout::ChainLayout(List<Arg> Args) {
  size_t Next = sizeof(Header);
  for (const Arg &Each : Args) {
    // No type is aligned to more than the lowest bit of its size.
    const size_t Bytes = bytesOf(Each);
    Next = alignUp(Next, std::clamp<size_t>(Bytes & -Bytes, 1, sizeof(Header)));
    Offsets.push_back(std::exchange(Next, Next + Bytes));
  }
  ItemBytes = alignUp(Next, sizeof(Header));
}

std::shared_ptr<Looper> Looper::of(LoadedKernel &Loaded,
                                   const BuiltKernel &General) {
  constexpr unsigned FirstWithAcquire = 70;
  const Entry &Code = *General.As.Code;
  const bool Can =
      Code.Traits & Entry::Chains && !Code.LocalBytes &&
      runtime().Specialising != Use::Never && !runtime().Watcher &&
      General.As.For->Facts.Capability >= FirstWithAcquire &&
      ChainLayout(Code.Args).ItemBytes <= ChainLayout::MostItemBytes &&
      std::all_of(Code.Args.begin(), Code.Args.end(), [](const Arg &Each) {
        return Each.Kind == ArgKind::Value || Each.Kind == ArgKind::Pointer ||
               Each.Kind == ArgKind::Variable;
      });
  return Can ? std::make_shared<Looper>(Loaded, General) : nullptr;
}

Looper::Looper(LoadedKernel &Loaded, const BuiltKernel &General)
    : Loaded(Loaded), General(General), Layout(General.As.Code->Args) {}

Recipe Looper::recipe() const {
  Variant As = General.As;
  As.MaxRegisters = RegistersPerProcessor / MaxBlockThreads;
  Recipe How = Loaded.recipe(As, true);
  How.Identity += " chained";
  How.Edit = [Plain = std::move(How.Edit), Name = std::string(As.Code->Name),
              Layout = Layout](std::string &Ptx) {
    Plain(Ptx);
    loopOverLaunches(Ptx, Name, Layout);
  };
  return How;
}

cl_kernel Looper::handle() {
  constexpr uint64_t LaunchesThatRepay = 500;
  const Device &On = *General.As.For;
  if (Handle)
    return Handle.get();
  if (++Wanted == 1)
    if (const auto Cached = On.Preloaded.take(On, keyOf(On, recipe())))
      Handle = createKernel(Cached.get(), General.As.Code->Name);
  if (Wanted != LaunchesThatRepay)
    return Handle.get();
  inBackground([Self = weak_from_this(), &On, How = detached(recipe()),
                Name = std::string(General.As.Code->Name)] {
    Owned<cl_kernel> Built = createKernel(buildProgram(On, How).get(), Name);
    api([&] {
      if (const std::shared_ptr<Looper> Owner = Self.lock())
        Owner->Handle = std::move(Built);
    });
  });
  return nullptr;
}

/// The device does if it has passed a marker by the time that the run is twice
/// as long.
bool Chain::outrunsDriver(Stream &In) {
  if (IsWorthIt || ++Length < NextProbe)
    return IsWorthIt;
  IsWorthIt = Probe && statusOf(Probe) == CL_COMPLETE;
  Probe = IsWorthIt || Probe ? nullptr : In.mark();
  NextProbe *= 2;
  return IsWorthIt;
}

bool Chain::add(Stream &In, const Launch &Item, Looper &Kernel, bool IsNext) {
  if (!IsNext || RunOf != &Kernel ||
      std::memcmp(&Block, &Item.Block, sizeof Block) != 0) {
    In.flush();
    constexpr uint64_t FirstProbe = 16;
    RunOf = &Kernel;
    Block = Item.Block;
    Length = 0;
    NextProbe = FirstProbe;
    Probe = nullptr;
    IsWorthIt = false;
    return false;
  }
  Device &On = In.Owner;
  // Two kernels that each need all their blocks resident could wait for ever.
  if (volume(Item.Grid) > 2 * mostGroups(On.Facts, Block) ||
      On.LastCooperativeLaunch || !In.followsAll() || !outrunsDriver(In))
    return false;
  Handle = Kernel.handle();
  if (Used + Kernel.Layout.ItemBytes > Items.size())
    In.flush();
  return Handle && append(On, Item, Kernel);
}

bool Chain::append(Device &On, const Launch &Item, Looper &Kernel) {
  char *const Into = &Items[Used];
  const size_t *Offset = Kernel.Layout.Offsets.data();
  for (const Arg &Each : Kernel.General.As.Code->Args) {
    const void *const Pointer = pointerOf(Each, Item, Kernel.Loaded, On);
    // The barrier orders nothing for the host.
    if (const Allocation *Memory = runtime().Memory.findOrEnd(Pointer);
        Pointer && (!Memory || Memory->isOnHost()))
      return false;
    std::memcpy(Into + *Offset++,
                Each.Kind == ArgKind::Value ? Item.Args[Each.Index] : &Pointer,
                bytesOf(Each));
  }
  if (!On.Chained.Memory) {
    auto Counter = allocate(On, MemoryKind::Device, sizeof On.Chained.Value);
    Counter->clear();
    On.Chained.Memory = std::move(Counter);
  }
  const Header Shape = {Item.Grid.x, Item.Grid.y, Item.Grid.z,
                        cl_uint(volume(Item.Grid))};
  std::memcpy(Into, Shape.data(), sizeof Shape);
  MostBlocks = std::max(MostBlocks, Shape.back());
  Used += Kernel.Layout.ItemBytes;
  ++Count;
  return true;
}

cl_int Chain::enqueue(Device &On, cl_command_queue Queue) {
  const size_t Groups = std::min<size_t>(std::exchange(MostBlocks, 0),
                                         mostGroups(On.Facts, Block));
  const cl_uint Bytes = std::exchange(Used, 0),
                Meetings = std::exchange(Count, 0) - 1;
  const size_t Local[] = {Block.x, Block.y, Block.z},
               Global[] = {Groups * Block.x, Block.y, Block.z};
  if (cl_int Status = setArguments(Handle, Items, On.Chained.Memory->Address,
                                   On.Chained.Value, Bytes))
    return Status;
  const cl_int Status = clEnqueueNDRangeKernel(
      Queue, Handle, 3, nullptr, Global, Local, 0, nullptr, nullptr);
  if (Status == CL_SUCCESS)
    On.Chained.Value += Meetings * Groups;
  return Status;
}

} // namespace cuclid
