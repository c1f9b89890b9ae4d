// The runtime's side of verification. Only programs that are built with
// --verify refer to this file.
#include "Runtime.h"
#include "Verifier.h"
#include "Work.h"

#include <cuclid/verify.h>

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <utility>

namespace cuclid {
namespace {

using verify::Region;

/// Keeps the addresses of freed memory out of use for a while, so that a
/// dangling pointer does not lead into a new allocation.
class Quarantine {
public:
  void add(Allocation &Freed) {
    constexpr size_t MostBytes = 32 << 20, MostEntries = 4096;
    Entries.push_back({{uintptr_t(Freed.Address), Freed.Size}});
    // A pinned buffer must go before the program frees the pages behind it.
    if (!Freed.isOnHost() && Freed.Size <= MostBytes) {
      Entries.back().Storage = std::move(Freed.Storage);
      Entries.back().Buffer = std::move(Freed.Buffer);
      HeldBytes += Freed.Size;
    }
    for (; HeldBytes > MostBytes || Entries.size() > MostEntries;
         Entries.pop_front())
      if (Entries.front().Buffer)
        HeldBytes -= Entries.front().Range.Size;
  }

  std::optional<Region> find(uintptr_t Address) const {
    for (const Entry &Each : Entries)
      if (Each.Range.holds(Address))
        return Each.Range;
    return std::nullopt;
  }

private:
  struct Entry {
    Region Range;
    std::shared_ptr<void> Storage;
    Owned<cl_mem> Buffer;
  };
  std::deque<Entry> Entries;
  size_t HeldBytes = 0;
};

class Bridge : public Observer {
public:
  explicit Bridge(verify::Verifier &Checker) : Checker(Checker) {}

  void launch(Stream &In, const Launch &Item) override;
  void place(Launch &Item) override {
    Item.File = launchPlace().File;
    Item.Line = launchPlace().Line;
  }
  void released(Allocation &Memory) override { Freed.add(Memory); }
  void printed(std::string_view Strings,
               const std::vector<uint64_t> &Args) override {
    if (Listener)
      Listener->push_back({std::string(Strings), Args});
  }

  verify::Verifier &Checker;
  Quarantine Freed;
  std::vector<verify::PrintCall> *Listener = nullptr;
};

std::shared_ptr<Allocation> allocationOf(uintptr_t Address) {
  return runtime().Memory.find(reinterpret_cast<void *>(Address));
}

Region regionOf(const Allocation &Memory) {
  bool IsOnCpu = Memory.Owner.Facts.Memory == MemoryModel::Host;
  bool IsPadded = IsOnCpu && Memory.Kind != MemoryKind::Registered;
  return {uintptr_t(Memory.Address), Memory.Size, IsOnCpu || Memory.isOnHost(),
          IsPadded ? AllocationAlignment : 0};
}

bool isIdle(const std::unique_ptr<Device> &On) {
  return std::all_of(On->streams().begin(), On->streams().end(),
                     std::mem_fn(&Stream::isIdle));
}

class Pending : public verify::PendingLaunch {
public:
  Pending(Bridge &Via, Stream &In, const Launch &Item)
      : Via(Via), In(In), On(In.Owner), Item(Item),
        Loaded(runtime().Code.kernel(Item.Stub)) {
    Registered = &Loaded.Owner.Registered;
    Owner = &Loaded.Owner.Code;
    Code = &Loaded.Code;
    Grid = Item.Grid;
    Block = Item.Block;
    SharedBytes = Item.SharedBytes;
    HeapBytes = On.Settings.HeapBytes;
    IsCooperative = Item.IsCooperative;
    for (size_t Size : parameterSizes(*Code))
      Arguments.emplace_back(static_cast<char *>(Item.Args[Arguments.size()]),
                             Size);
    File = Item.File ? Item.File : launchPlace().File;
    Line = Item.File ? Item.Line : launchPlace().Line;
    DeviceName = On.Facts.Name;
  }

  void start() override {
    require(!Refusal, Refusal);
    cuclid::start(In, Item);
  }

  void settle() override {
    // Other threads can add work while this one waits.
    const auto &All = runtime().Devices;
    do
      for (const std::unique_ptr<Device> &Each : All)
        if (Each.get() == &On || !isIdle(Each))
          Each->synchronize();
    while (!std::all_of(All.begin(), All.end(), isIdle));
  }

  verify::DeviceRun run() override {
    verify::DeviceRun Result;
    // No other thread may get at memory before it has been compared.
    bool WaitedLocked = std::exchange(runtime().WaitsLocked, true);
    Via.Listener = &Result.Printed;
    try {
      start();
      Result.HasStarted = true;
      On.takeResults(In.finish());
    } catch (const Failure &Failed) {
      Refusal = Failed.Code;
    }
    Via.Listener = nullptr;
    runtime().WaitsLocked = WaitedLocked;
    if (cudaError_t Error = Refusal ? Refusal : On.Fault.load())
      Result.Error = cudaGetErrorString(Error);
    return Result;
  }

  std::optional<Region> allocationAt(uintptr_t Address) const override {
    std::shared_ptr<Allocation> Memory = allocationOf(Address);
    return Memory ? std::optional(regionOf(*Memory)) : std::nullopt;
  }

  std::optional<Region> freedAt(uintptr_t Address) const override {
    return Via.Freed.find(Address);
  }

  Region heap() const override {
    return On.hasHeap() ? regionOf(On.heap()) : Region();
  }

  /// The layout is cuclid_heap's, in device/heap.cl.
  std::vector<Region> heapBlocks() const override {
    constexpr size_t CellBytes = 16;
    std::vector<Region> Blocks;
    if (!On.hasHeap())
      return Blocks;
    const Allocation &Heap = On.heap();
    cl_uint Cells = 0;
    Heap.read(0, &Cells, sizeof Cells);
    std::vector<cl_uint> InUse(Cells / 32);
    Heap.read(CellBytes, InUse.data(), Cells / 8);
    for (cl_uint Cell = 0, Length = 1; Cell < Cells; Cell += Length) {
      Length = 1;
      if (!(InUse[Cell / 32] >> Cell % 32 & 1))
        continue;
      size_t Offset = CellBytes + Cells / 8 + Cell * CellBytes;
      Heap.read(Offset, &Length, sizeof Length);
      Length = std::clamp<cl_uint>(Length, 1, Cells - Cell);
      Blocks.push_back({uintptr_t(Heap.Address) + Offset + CellBytes,
                        (Length - 1) * CellBytes, heap().IsAddressable});
    }
    return Blocks;
  }

  uintptr_t variable(unsigned Index) override {
    return uintptr_t(Loaded.Owner.variable(On, Index).Address);
  }

  void read(uintptr_t From, void *To, size_t Bytes) const override {
    if (std::shared_ptr<Allocation> Memory = allocationOf(From))
      Memory->read(From - uintptr_t(Memory->Address), To, Bytes);
  }

  void write(uintptr_t To, const void *From, size_t Bytes) override {
    if (std::shared_ptr<Allocation> Memory = allocationOf(To))
      Memory->write(To - uintptr_t(Memory->Address), From, Bytes);
  }

  /// Why the kernel cannot start, which the program must learn too.
  cudaError_t Refusal = cudaSuccess;

private:
  Bridge &Via;
  Stream &In;
  Device &On;
  const Launch &Item;
  LoadedKernel &Loaded;
};

void Bridge::launch(Stream &In, const Launch &Item) {
  // A launch that CUDA would refuse is no launch. One that only an edit rules
  // out must not pass unnoticed.
  cudaError_t Refusal = cudaSuccess;
  try {
    prepare(In.Owner, Item);
  } catch (const Failure &Failed) {
    if ((Refusal = Failed.Code) != cudaErrorInvalidKernelImage)
      throw;
  }
  Pending Wanted(*this, In, Item);
  Wanted.Refusal = Refusal;
  Checker.launch(Wanted);
  require(!Wanted.Refusal, Wanted.Refusal);
}

Bridge &loadVerifier(const char *Path) {
  if (!runtime().Watcher) {
    // Global, since the references call into it.
    void *Library = dlopen(Path, RTLD_NOW | RTLD_GLOBAL);
    void *Open = Library ? dlsym(Library, "cuclid_verifier_1") : nullptr;
    if (!Open) {
      report(std::string("error: this program was built with --verify, but "
                         "cannot load the verifier (") +
             dlerror() + "); build it again");
      _Exit(2);
    }
    runtime().Watcher = new Bridge(
        *reinterpret_cast<decltype(&verify::cuclid_verifier_1)>(Open)());
  }
  return static_cast<Bridge &>(*runtime().Watcher);
}

} // namespace

LaunchPlace &launchPlace() {
  thread_local LaunchPlace Current{};
  return Current;
}

Verification::Verification(const Module *Code, const char *Verifier,
                           const char *Reference, size_t Size)
    : Code(Code) {
  api([&] { loadVerifier(Verifier).Checker.add(*Code, {Reference, Size}); });
}

Verification::~Verification() {
  if (!runtime().IsExiting)
    api([&] {
      static_cast<Bridge *>(runtime().Watcher)->Checker.remove(*Code);
    });
}

} // namespace cuclid
