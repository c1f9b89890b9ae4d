#include "Replicas.h"

#include "Program.h"
#include "Runtime.h"

#include <utility>

namespace cuclid {
namespace {

using namespace std::chrono_literals;

// What a recent GPU takes. Only choices depend on these.
constexpr size_t BusBytesEachNanosecond = 48, PassesForACrossing = 32;
constexpr Placement::Time LaunchTime = 4us;

Span wholeOf(const Allocation &Managed) {
  return {0, alignUp(Managed.Size, PageBytes)};
}

} // namespace

Placement::Time Replicas::crossing(size_t Bytes) {
  return Placement::Time(Bytes / BusBytesEachNanosecond);
}

bool Replicas::areUsed() const {
  const Use Asked = runtime().Replicating;
  return Asked != Use::Never &&
         (On.Facts.has(SlowHostMemory) ||
          (Asked == Use::Always && On.Facts.Memory == MemoryModel::Host));
}

void Replicas::prepare() {
  if (Told)
    return;
  const Owned<cl_program> Program = buildProgram(
      On, "the runtime's own kernels", "#include \"replica.cl\"\n", "");
  Take = createKernel(Program.get(), "cuclid_take");
  Give = createKernel(Program.get(), "cuclid_give");
  Work = allocate(On, MemoryKind::Device, sizeof WorkCharged);
  Work->clear();
  Told = allocate(On, MemoryKind::Pinned, sizeof(Progress));
}

const volatile Replicas::Progress &Replicas::progress() const {
  // What the program has written comes first.
  std::atomic_thread_fence(std::memory_order_seq_cst);
  return *reinterpret_cast<const volatile Progress *>(Told->Address);
}

bool Replicas::canServe(const Stream &In) const {
  const auto &Devices = runtime().Devices;
  return !runtime().Watcher && In.followsAll() &&
         std::none_of(Devices.begin(), Devices.end(), [&](const auto &Each) {
           return Each.get() != &On && Each->isOpen();
         });
}

std::shared_ptr<Allocation> Replicas::allocateIfRoom(size_t Bytes) {
  if (Bytes + On.Facts.GlobalBytes / 8 > freeBytes(On))
    return nullptr;
  // Another process may have the room, which is no error of this one's.
  const bool WasQuiet = std::exchange(thisThread().IsQuiet, true);
  std::shared_ptr<Allocation> Made;
  try {
    Made = allocate(On, MemoryKind::Device, Bytes);
  } catch (const Failure &) { // NOLINT(bugprone-empty-catch)
  }
  thisThread().IsQuiet = WasQuiet;
  return Made;
}

Replica *Replicas::find(const Allocation &Managed, bool IsStoredTo) {
  const size_t Bytes = wholeOf(Managed).size();
  auto Found = All.find(&Managed);
  if (Found == All.end()) {
    std::shared_ptr<Allocation> Copy = allocateIfRoom(Bytes);
    if (!Copy)
      return nullptr;
    Replica Made{Managed, {Managed.Address, Bytes}, std::move(Copy)};
    Found = All.emplace(&Managed, std::move(Made)).first;
  }
  Replica &Known = Found->second;
  if (IsStoredTo && !Known.Twin) {
    Known.Twin = allocateIfRoom(Bytes);
    Known.IsTwinBlank = Known.Twin != nullptr;
  }
  return IsStoredTo && !Known.Twin ? nullptr : &Known;
}

template <class... Words>
void Replicas::launch(cl_command_queue Queue, cl_kernel Kernel, size_t Bytes,
                      const char *Copy, const char *Twin, const char *Other,
                      const Words &...Rest) {
  constexpr size_t CellBytes = 16, GroupsEach = 8;
  const cl_ulong Cells = Bytes / CellBytes;
  cl_int Status =
      setArguments(Kernel, Copy, Twin, Other, Cells, Told->Address, Rest...);
  const size_t Local = PageBytes / CellBytes,
               Global = std::min<size_t>(Cells, Local * GroupsEach *
                                                    On.Facts.ComputeUnits);
  if (Status == CL_SUCCESS)
    Status = clEnqueueNDRangeKernel(Queue, Kernel, 1, nullptr, &Global, &Local,
                                    0, nullptr, nullptr);
  // This is part of the program's own kernels, so a failure is a fault.
  if (Status != CL_SUCCESS)
    On.takeResults(Status);
}

void Replicas::take(cl_command_queue Queue, Replica &Into, Span Part,
                    Account *Payer) {
  if (Into.Owed.Grain)
    give(Queue, Into, Part);
  const bool IsWhole = Part.size() == Into.Copy->Size;
  if (IsWhole) {
    Into.Ticket = Tickets = std::max(Tickets + 1, 1U);
    Into.IsTwinBlank = false;
  }
  launch(Queue, Take.get(), Part.size(), Into.Copy->Address + Part.Begin,
         Into.Twin ? Into.Twin->Address + Part.Begin : nullptr,
         Into.Of.Address + Part.Begin, IsWhole ? Into.Ticket : 0U);
  if (Payer)
    Payer->Policy.charge(LaunchTime + crossing(Part.size()));
}

void Replicas::give(cl_command_queue Queue, const Replica &From, Span Part) {
  launch(Queue, Give.get(), Part.size(), From.Copy->Address + Part.Begin,
         From.Twin->Address + Part.Begin, From.Of.Address + Part.Begin,
         cl_uint(From.Owed.Grain), Work->Address);
  // What crossed the bus is known only later, so this is for earlier calls.
  const cl_uint Kilobytes = progress().Work - WorkCharged;
  WorkCharged += Kilobytes;
  LastToStore->Policy.charge(
      LaunchTime +
      crossing(Part.size() / PassesForACrossing + (size_t(Kilobytes) << 10)));
}

void Replicas::refresh(cl_command_queue Queue, Replica &Wanted,
                       Account *Payer) {
  const Span Whole = wholeOf(Wanted.Of);
  // A kernel that has yet to start will see all that was written by now.
  const bool WillTake =
      Wanted.Ticket && int(Wanted.Ticket - progress().Started) > 0;
  if (!WillTake)
    Wanted.Ticket = 0;
  std::vector<Span> Parts;
  if (!WillTake || Wanted.Stale.size())
    Parts = Wanted.Watch.takeWritten();
  if (Wanted.Stale.size()) {
    const Span Stale = Wanted.Stale;
    Parts.erase(std::remove_if(Parts.begin(), Parts.end(),
                               [&](Span Part) { return Stale.holds(Part); }),
                Parts.end());
    if (Parts.empty() || !Parts[0].holds(Stale))
      Parts.push_back(Stale);
  }
  for (Span Part : Parts)
    take(Queue, Wanted, Part, Payer);
  if (Wanted.IsTwinBlank)
    launch(Queue, Take.get(), Whole.size(), Wanted.Twin->Address, nullptr,
           Wanted.Copy->Address, 0U);
  Wanted.IsTwinBlank = false;
  Wanted.Stale = {};
}

void Replicas::noteStores(Stream &In, Replica &Changed, Changes Stores,
                          Account &Payer, bool HasAtomics) {
  Owed.erase(std::remove(Owed.begin(), Owed.end(), &Changed), Owed.end());
  Owed.push_back(&Changed);
  Changed.Owed.add(Stores);
  Payer.IsFamiliar = true;
  Debtor = &In;
  LastToStore = &Payer;
  if (HasAtomics)
    AtomicsIn = In.weak_from_this();
  WasStoredTo = true;
  Timer.set();
}

void Replicas::giveAll(cl_command_queue Queue) {
  // Flags go last, in case the host is watching one.
  for (bool HasFlags : {false, true})
    for (const Replica *Each : Owed)
      if (Each->Owed.HasFlags == HasFlags)
        give(Queue, *Each, wholeOf(Each->Of));
  for (; !Owed.empty(); Owed.pop_back())
    Owed.back()->Owed = {};
  Debtor = nullptr;
}

/// Under CUDA, a host that merely watches memory sees a kernel's results too.
void Replicas::settleIfLeft() {
  if (!Debtor)
    return;
  if (std::exchange(WasStoredTo, false))
    return Timer.set();
  for (auto &[Stub, Each] : Accounts)
    Each.IsFamiliar = false;
  Debtor->mark();
}

void Replicas::followAtomics(Stream &In) {
  if (const std::shared_ptr<Stream> Other = AtomicsIn.lock();
      Other && Other.get() != &In) {
    AtomicsDone = Other->isKnownIdle() ? nullptr : Other->mark();
    AtomicsIn.reset();
  }
  if (AtomicsDone && statusOf(AtomicsDone) <= CL_COMPLETE)
    AtomicsDone.reset();
  if (AtomicsDone)
    In.addBarrier(AtomicsDone);
}

void Replicas::prefetch(Stream &In, const Allocation &Managed) {
  if (!Managed.IsReplicable || In.Capturing)
    return;
  In.enqueueUnseen([&](cl_command_queue Queue) {
    // Otherwise the launch would have to take it all again.
    if (Replica *Wanted = canServe(In) ? find(Managed, false) : nullptr;
        Wanted && Wanted->Watch.works() && !Wanted->Stale.size())
      refresh(Queue, *Wanted, nullptr);
  });
}

void Replicas::outdate(const Allocation &Managed, Span Written) {
  if (auto Found = All.find(&Managed); Found != All.end())
    Found->second.Stale.add({Written.Begin / PageBytes * PageBytes,
                             alignUp(Written.End, PageBytes)});
}

void Replicas::outdateAll() {
  for (auto &[Managed, Each] : All)
    Each.Stale = wholeOf(*Managed);
}

void Replicas::forget(const Allocation &Managed) {
  Owed.erase(
      std::remove_if(Owed.begin(), Owed.end(),
                     [&](Replica *Each) { return &Each->Of == &Managed; }),
      Owed.end());
  All.erase(&Managed);
}

void Replicas::release() {
  const auto &Streams = On.streams();
  if (std::all_of(Streams.begin(), Streams.end(),
                  [](const auto &Each) { return Each->isKnownIdle(); }))
    forgetAll();
}

void Replicas::forgetAll() {
  Debtor = nullptr;
  Owed.clear();
  All.clear();
}

} // namespace cuclid
