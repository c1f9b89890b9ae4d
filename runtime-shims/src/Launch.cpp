// Launching a kernel: choosing its target and build, and mapping its grid to an
// NDRange.
#include "Arguments.h"
#include "ManagedGuard.h"
#include "Runtime.h"
#include "Visit.h"
#include "Work.h"

#include <algorithm>

namespace cuclid {
namespace {

using Shape = std::array<size_t, 3>;

Shape shapeOf(dim3 Size) { return {Size.x, Size.y, Size.z}; }

template <class Limits> bool isWithin(dim3 Size, const Limits &Most) {
  return Size.x && Size.y && Size.z && Size.x <= Most[0] && Size.y <= Most[1] &&
         Size.z <= Most[2];
}

std::string toString(const Shape &Size) {
  return std::to_string(Size[0]) + "x" + std::to_string(Size[1]) + "x" +
         std::to_string(Size[2]);
}

bool takes(const Entry &Code, ArgKind Kind) {
  return std::any_of(Code.Args.begin(), Code.Args.end(),
                     [&](const Arg &Each) { return Each.Kind == Kind; });
}

struct Range {
  Shape Offset, Global, Local;
  cl_uint Dimensions = 3;
};

/// How often to halve each block, so that a small grid reaches every core.
unsigned halvingsOf(const Launch &Item, const Variant &As) {
  unsigned Count = 0;
  if (As.Layout.Lanes && !Item.IsCooperative &&
      takes(*As.Code, ArgKind::Halvings))
    while (volume(Item.Grid) << (Count + 1) <= As.For->Facts.ComputeUnits &&
           volume(Item.Block) >> (Count + 1) >= WarpSize)
      ++Count;
  return Count;
}

Range rangeOf(const Launch &Item, const Variant &As, unsigned Halvings) {
  Shape Grid = shapeOf(Item.Grid), Block = shapeOf(Item.Block);
  Grid[2] <<= Halvings;
  // One work-item runs each block, and learns its shape from the offset.
  if (As.Code->For == Target::Cpu)
    return {Block, Grid, {1, 1, 1}};
  Range Work = {
      {}, {Grid[0] * Block[0], Grid[1] * Block[1], Grid[2] * Block[2]}, Block};
  // NVIDIA's driver spends time on each.
  while (As.Code->For == Target::Native && Work.Dimensions > 1 &&
         Work.Global[Work.Dimensions - 1] == 1)
    --Work.Dimensions;
  return Work;
}

class Launcher {
public:
  Launcher(Stream &In, const Launch &Item)
      : In(In), On(In.Owner), Item(Item),
        Loaded(runtime().Code.kernel(Item.Stub)), Threads(volume(Item.Block)) {}

  void run() {
    if (Loaded.Code.NeedsDouble && !On.Facts.HasDouble)
      refuse(cudaErrorNoKernelImageForDevice,
             "it computes with double, which the device lacks; choose another "
             "with CUCLID_DEVICE");
    if (std::optional<Target> Forced = runtime().ForcedTarget)
      return runForced(soundTarget(*Forced));
    for (Target For :
         {soundTarget(On.Facts.defaultTarget()), Target::Portable, Target::Cpu})
      if (const Entry *Code = entryFor(For); Code && tryEntry(*Code))
        return;
    giveUp(tooLarge() + "; use smaller blocks, or another CUCLID_DEVICE");
  }

private:
  void runForced(Target Forced) {
    if (Loaded.isEdited() && !entryFor(Forced)) {
      if (std::string Note = std::string("note: ") + Loaded.Code.Name +
                             " was edited, so its portable text runs";
          runtime().Reported.insert(Note).second)
        report(Note);
      Forced = Target::Portable;
    }
    const Entry *Code = entryFor(Forced);
    auto Because = [&](const std::string &Why) {
      return std::string("CUCLID_TARGET is ") + nameOf(Forced) + ", but " +
             Why + "; unset it";
    };
    if (Forced == Target::Native && !On.Facts.has(TakesPtx))
      refuse(cudaErrorNoKernelImageForDevice,
             Because("that target needs an NVIDIA GPU"));
    if (!Code)
      refuse(cudaErrorNoKernelImageForDevice,
             Because("the kernel was not translated for that target"));
    if (!tryEntry(*Code))
      giveUp(Because(tooLarge()));
  }

  [[noreturn]] void refuse(cudaError_t Code, const std::string &Why) const {
    fail(Code, std::string("cannot launch ") + Loaded.Code.Name + " of " +
                   Loaded.Owner.Code.Name + " on " + On.Facts.Name + ": " +
                   Why);
  }

  /// The driver may have been short of room only for now, so it is asked again.
  [[noreturn]] void giveUp(const std::string &Why) const {
    for (BuiltKernel &Each : Loaded.Builds)
      Each.RefusedThreads = MaxBlockThreads + 1;
    refuse(cudaErrorLaunchOutOfResources, Why);
  }

  std::string tooLarge() const {
    return "the device has no room for a block of " + std::to_string(Threads) +
           " threads with " +
           std::to_string(Loaded.Code.SharedBytes + Item.SharedBytes) +
           " bytes of shared memory";
  }

  bool splitsWarps() const {
    return Loaded.Code.RowMultiple > 1 &&
           Item.Block.x % Loaded.Code.RowMultiple;
  }

  /// \p Wanted, or the target that stands in where that one would go wrong.
  Target soundTarget(Target Wanted) const {
    if (Wanted == Target::Portable && Threads == 1 &&
        On.Facts.has(MishandlesLoneItems) && entryFor(Target::Cpu))
      return Target::Cpu;
    if (Wanted == Target::Cpu && Threads > 1 && splitsWarps() &&
        entryFor(Target::Portable))
      return Target::Portable;
    return Wanted;
  }

  const Entry *entryFor(Target For) const {
    bool Resumes = splitsWarps() || On.Facts.has(MishandlesBarriers);
    const Entry *Found = nullptr;
    for (const Entry &Each : Loaded.Code.Entries)
      if (Each.For == For && (Each.Text != Target::Resumable || Resumes))
        Found = &Each;
    return Found;
  }

  /// A simulator is there to check the text as it is shipped.
  bool wantsBanks() const {
    const Use Asked = runtime().Banks;
    return !On.Facts.has(MishandlesBarriers) && Asked != Use::Never &&
           (Asked == Use::Always ||
            (On.Facts.IsGpu && !On.Facts.has(RunsInCaller)));
  }

  /// Returns false if the device has no room for a block.
  bool tryEntry(const Entry &Code) {
    const Hardware &Facts = On.Facts;
    size_t DynamicBytes =
        takes(Code, ArgKind::DynamicShared) ? Item.SharedBytes : 0;
    bool FitsLocal = Code.LocalBytes + DynamicBytes <= Facts.LocalBytes;
    if (Code.For != Target::Cpu &&
        (!FitsLocal || Threads > Facts.MaxGroupSize ||
         !isWithin(Item.Block, Facts.MaxGroupShape)))
      return false;

    constexpr size_t LeastStackBytes = 4096, DriversOwnLocalBytes = 256;
    Variant As{&On, &Code, std::max(On.Settings.StackBytes, LeastStackBytes)};
    if (Code.For == Target::Cpu)
      As.Layout = layOutLanes(Facts, runtime().Vectors, Item.Grid, Item.Block,
                              runtime().Memory.largestEver());
    // A CPU has no registers to save, and takes longer over a second build.
    if (Code.For != Target::Cpu && Loaded.samples())
      As.Textures = On.Textures.use();
    // Each size is a build of its own, so sizes are few.
    if (Code.Traits & Entry::HasSlots && wantsBanks()) {
      constexpr size_t MostBankBytesEach = 12;
      As.BankThreads = Threads <= 256 ? 256 : alignUp(Threads, 512);
      if (Code.LocalBytes + DynamicBytes + As.BankThreads * MostBankBytesEach +
              DriversOwnLocalBytes >
          Facts.QuotedLocalBytes)
        As.BankThreads = 0;
    }
    if (!FitsLocal)
      As.PrivateSharedBytes = alignUp(DynamicBytes + 1, 16 << 10);
    if (!Facts.has(TakesPtx) || !FitsLocal)
      return tryBuild(Loaded.build(As));

    if (takes(Code, ArgKind::DynamicShared) &&
        Code.LocalBytes + DynamicBytes + DriversOwnLocalBytes >
            Facts.QuotedLocalBytes)
      As.StaticSharedBytes = alignUp(DynamicBytes + 1, 128);
    // The blocks of a cooperative launch are all resident only within limits.
    if (!Item.IsCooperative && tryBuild(Loaded.build(As)))
      return true;
    size_t Resident =
        Item.IsCooperative ? MaxBlockThreads : alignUp(Threads, 4 * WarpSize);
    As.MaxRegisters =
        std::min<size_t>(RegistersPerProcessor / Resident / 8 * 8, 255);
    return tryBuild(Loaded.build(As));
  }

  bool tryBuild(BuiltKernel &Built) {
    if (Threads >= Built.RefusedThreads)
      return false;
    // The blocks of a cooperative launch are counted for the general kernel.
    Specialiser *Specials = Item.IsCooperative ? nullptr : Built.Specials.get();
    Specialiser::Special *Found = Specials ? Specials->find(Item) : nullptr;
    const bool IsForced = runtime().Specialising == Use::Always;
    Trial *Timing = Found && !IsForced && Found->Contest.wantsLaunch()
                        ? &Found->Contest
                        : nullptr;
    const bool IsSpecial = Found && (IsForced || Found->Contest.picksSpecial());

    if (Built.Looping && !Item.IsCooperative && !Timing &&
        (!IsSpecial || IsForced || Found->Contest.savesLittle()) &&
        !leaps(Item, *Built.As.Code) && In.defer(Item, *Built.Looping)) {
      if (runtime().Verbose)
        describe(Built, rangeOf(Item, Built.As, 0), ", chained");
      On.Waits.launched(Specials);
      return true;
    }
    cl_int Status =
        submit(Built, IsSpecial ? Found->Handle.get() : Loaded.handleOf(Built),
               Timing);
    if (Status != CL_SUCCESS && IsSpecial) {
      Found->Now = Specialiser::Special::Refused;
      return tryBuild(Built);
    }
    if (Status == CL_OUT_OF_RESOURCES || Status == CL_INVALID_WORK_GROUP_SIZE) {
      // An earlier crash looks the same, and must not be taken for this.
      In.synchronize();
      Built.RefusedThreads = Threads;
      return false;
    }
    if (Status != CL_SUCCESS) {
      In.synchronize();
      check(Status, (std::string("launch ") + Loaded.Code.Name).c_str());
    }
    On.Waits.launched(Specials);
    return true;
  }

  cl_int submit(const BuiltKernel &Built, cl_kernel Handle, Trial *Timing) {
    Log *Used = takes(*Built.As.Code, ArgKind::Log) ? &On.log() : nullptr;
    if (Used)
      Used->makeRoom(In);
    cl_int Status = CL_SUCCESS;
    keepingHostOut([&] {
      if (runtime().Memory.replicableCount())
        Managed.emplace(In, Item, Loaded, *Built.As.Code);
      const bool IsTimed = Timing || (Managed && Managed->isTimed());
      if (IsTimed)
        In.startTiming();
      In.enqueueUnseen([&](cl_command_queue Queue) {
        const Enqueued Done = enqueue(Queue, Built, Handle, Used, IsTimed);
        Status = Done.Status;
        if (Managed && Managed->isTimed())
          Managed->time(Done.Event);
        else if (Timing && Done.Event)
          Timing->add(Done.Event);
      });
    });
    return Status;
  }

  /// Guards managed memory during the work that \p Enqueue adds, if the
  /// kernel's atomics would otherwise lose the host's updates.
  template <class Function> void keepingHostOut(const Function &Enqueue) {
    const char *Culprit = Loaded.Code.SystemAtomicsAt;
    std::vector<iovec> Ranges;
    if (Culprit && On.Facts.has(IgnoresHostAtomics))
      Ranges = runtime().Memory.managedRanges();
    if (Ranges.empty())
      return Enqueue();
    auto Guard = std::make_shared<std::optional<ManagedGuard>>();
    In.callWithoutLock([=](cl_int) { Guard->emplace(Ranges, Culprit); });
    Enqueue();
    In.callWithoutLock([=](cl_int) { Guard->reset(); });
  }

  struct Enqueued {
    cl_int Status;
    Marker Event; ///< Null unless it is needed.
  };

  Enqueued enqueue(cl_command_queue Queue, const BuiltKernel &Built,
                   cl_kernel Handle, Log *Used, bool IsTimed) {
    const unsigned Halvings = halvingsOf(Item, Built.As);
    const PassedArguments Passed =
        passArguments(In, Queue, Item, Loaded, Built.As, Handle, Halvings,
                      Managed ? &*Managed : nullptr);
    Target For = Built.As.Code->For;
    Range Work = rangeOf(Item, Built.As, Halvings);

    // Cooperative launches share the log's barrier, so they take turns.
    bool SyncsGrid = Used && Item.IsCooperative;
    if (SyncsGrid) {
      if (On.LastCooperativeLaunch)
        In.addBarrier(On.LastCooperativeLaunch);
      Used->allowGridSync(Queue, true);
    }
    if (Managed)
      Managed->begin(Queue);
    cl_event Launched = nullptr;
    cl_int Status = clEnqueueNDRangeKernel(
        Queue, Handle, Work.Dimensions,
        For == Target::Cpu ? Work.Offset.data() : nullptr, Work.Global.data(),
        Work.Local.data(), 0, nullptr, IsTimed ? &Launched : nullptr);
    Marker Event = Launched ? Marker(Launched, Release()) : nullptr;
    if (SyncsGrid) {
      Used->allowGridSync(Queue, false);
      On.LastCooperativeLaunch = In.mark();
    }
    if (Used)
      Used->addWriter(In);

    if (runtime().Verbose && Status == CL_SUCCESS)
      describe(
          Built, Work,
          std::string(Handle == Built.Handle.get() ? "" : ", specialised") +
              (Managed && Managed->hasReplicas() ? ", on replicas" : ""));
    return {Status, std::move(Event)};
  }

  void describe(const BuiltKernel &Built, const Range &Work,
                const std::string &How) const {
    const Entry &Code = *Built.As.Code;
    report(std::string("launch ") + Loaded.Code.Name + ": target " +
           nameOf(Code.For) + ", grid " + toString(shapeOf(Item.Grid)) +
           ", block " + toString(shapeOf(Item.Block)) + ", global " +
           toString(Work.Global) + ", local " + toString(Work.Local) +
           ", dynamic shared " + std::to_string(Item.SharedBytes) +
           (Code.Text == Target::Resumable ? ", resumable text" : "") + How);
  }

  Stream &In;
  Device &On;
  const Launch &Item;
  LoadedKernel &Loaded;
  const unsigned Threads;
  std::optional<Visit> Managed; ///< Only if any memory can have a replica.
};

} // namespace

std::vector<size_t> parameterSizes(const Kernel &Code) {
  std::vector<size_t> Sizes;
  for (const Entry &Target : Code.Entries)
    for (const Arg &Each : Target.Args)
      if (Each.Kind == ArgKind::Value || Each.Kind == ArgKind::Pointer ||
          Each.Kind == ArgKind::Indirect) {
        Sizes.resize(std::max<size_t>(Sizes.size(), Each.Index + 1));
        Sizes[Each.Index] =
            Each.Kind == ArgKind::Pointer ? sizeof(void *) : Each.Size;
      }
  return Sizes;
}

void validate(const Device &On, const Launch &Item) {
  const LoadedKernel &Loaded = runtime().Code.kernel(Item.Stub);
  const Kernel &Code = Loaded.Code;
  require(isWithin(Item.Grid, MaxGridShape) &&
          isWithin(Item.Block, MaxBlockShape));
  if (Loaded.Owner.Edits)
    Loaded.Owner.Edits->vet(Code, On, Item.Block);
  require(volume(Item.Block) <= Loaded.maxThreads());
  require(Item.SharedBytes <= Loaded.maxDynamicShared(On));
  require(Item.Args || parameterSizes(Code).empty());
  if (!Item.IsCooperative)
    return;
  size_t Resident = residentBlocks(On.Facts, volume(Item.Block),
                                   Code.SharedBytes + Item.SharedBytes);
  require(volume(Item.Grid) <= Resident * On.Facts.ComputeUnits,
          cudaErrorCooperativeLaunchTooLarge);
}

void run(Stream &In, const Launch &Item) {
  if (runtime().Watcher)
    return runtime().Watcher->launch(In, Item);
  prepare(In.Owner, Item);
  start(In, Item);
}

void prepare(Device &On, const Launch &Item) {
  validate(On, Item);
  publishReferences(On, Item.Stub);
}

void start(Stream &In, const Launch &Item) { Launcher(In, Item).run(); }

void saveArguments(Launch &Item) {
  struct Saved {
    std::vector<std::vector<char>> Values;
    std::vector<void *> Addresses;
  };
  auto Copies = std::make_shared<Saved>();
  for (size_t Size : parameterSizes(runtime().Code.kernel(Item.Stub).Code)) {
    const char *Value = static_cast<char *>(Item.Args[Copies->Values.size()]);
    Copies->Addresses.push_back(
        Copies->Values.emplace_back(Value, Value + Size).data());
  }
  Item.Args = Copies->Addresses.data();
  Item.SavedArgs = std::move(Copies);
}

} // namespace cuclid
