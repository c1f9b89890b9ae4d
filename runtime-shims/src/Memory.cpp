#include "Memory.h"

#include "Runtime.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <utility>

namespace cuclid {
namespace {

constexpr size_t HugePage = 2 << 20;

char *alignPointer(void *Pointer, size_t Alignment) {
  return reinterpret_cast<char *>(alignUp(uintptr_t(Pointer), Alignment));
}

/// Makes a buffer that is \p Memory itself, not a copy of it.
Owned<cl_mem> wrap(const Device &User, const Allocation &Memory) {
  // One more byte, so that a sub-buffer can start just past the end.
  bool CanPad = Memory.Kind != MemoryKind::Registered;
  return User.createBuffer(CL_MEM_USE_HOST_PTR, Memory.Size + CanPad,
                           Memory.Address);
}

/// Clear pages with nothing else near them. Null if there are too many such:
/// each takes a few of the process's 65,530 mappings.
std::shared_ptr<void> mapApart(size_t Bytes) {
  constexpr size_t Most = 2048;
  if (runtime().Memory.replicableCount() >= Most)
    return nullptr;
  const size_t Reserved = Bytes + 2 * MoatBytes;
  void *Start =
      mmap(nullptr, Reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Start == MAP_FAILED)
    return nullptr;
  std::shared_ptr<void> Whole(
      Start, [Reserved](void *Freed) { munmap(Freed, Reserved); });
  char *Inside = static_cast<char *>(Start) + MoatBytes;
  if (mprotect(Inside, Bytes, PROT_READ | PROT_WRITE))
    return nullptr;
  return {Whole, Inside};
}

/// Working CUDA programs often stray a little outside an allocation, or expect
/// a fresh one to be zero. A GPU lets them, so this memory is padded and clear.
void useHostMemory(Allocation &Memory, size_t Alignment) {
  const bool WantsMoat =
      Memory.Kind == MemoryKind::Managed && Memory.Owner.Managed.areUsed();
  // Looking for the host's writes takes a step for each page.
  if (WantsMoat && Memory.Size >= HugePage)
    Alignment = std::max(Alignment, HugePage);
  const size_t Padding =
      std::clamp(Memory.Size / 8,
                 WantsMoat ? HugePage / 8 : AllocationAlignment, HugePage);
  const size_t Bytes =
      alignUp(Memory.Size, Alignment) + 2 * Padding + Alignment;
  if (WantsMoat) {
    Memory.Owner.Managed.prepare();
    Memory.Storage = mapApart(Bytes);
  }
  Memory.IsReplicable = Memory.Storage != nullptr;
  if (!Memory.Storage)
    Memory.Storage.reset(std::calloc(Bytes, 1), std::free);
  require(Memory.Storage != nullptr, cudaErrorMemoryAllocation);
  Memory.Address = alignPointer(
      static_cast<char *>(Memory.Storage.get()) + Padding, Alignment);
  char *const FirstHuge = alignPointer(Memory.Address, HugePage);
  if (const size_t Before = Memory.offsetOf(FirstHuge);
      Before + HugePage <= Memory.Size)
    madvise(FirstHuge, Memory.Size - Before, MADV_HUGEPAGE);
}

void useSvm(Allocation &Memory) {
  cl_context Context = Memory.Owner.context();
  cl_svm_mem_flags Flags =
      CL_MEM_READ_WRITE |
      (Memory.isOnHost() ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
  // A buffer can wrap only a whole allocation, so that must itself be aligned.
  void *Start =
      clSVMAlloc(Context, Flags, Memory.Size + 1, AllocationAlignment);
  if (!Start)
    Start = clSVMAlloc(Context, Flags, Memory.Size + 1, 0);
  require(Start != nullptr, cudaErrorMemoryAllocation);
  Memory.Storage.reset(Start,
                       [Context](void *Freed) { clSVMFree(Context, Freed); });
  Memory.Address = static_cast<char *>(Start);
}

void placeOnDevice(Allocation &Memory, size_t Alignment) {
  Device &Owner = Memory.Owner;
  if (Owner.Spares.give(Memory))
    return;
  if (Owner.Facts.Memory == MemoryModel::Buffers) {
    Memory.Buffer = Owner.createBuffer(CL_MEM_READ_WRITE, Memory.Size + 1);
    Memory.Address = Owner.Addresses->addressOf(Memory.Buffer.get());
    return;
  }
  if (Owner.Facts.Memory == MemoryModel::Svm)
    useSvm(Memory);
  else
    useHostMemory(Memory, Alignment);
  Memory.Buffer = wrap(Owner, Memory);
}

void placeOnHost(Allocation &Memory, size_t Alignment) {
  const Hardware &Facts = Memory.Owner.Facts;
  Memory.IsReachable = Facts.SharesHostMemory;
  if (Facts.Memory == MemoryModel::Svm && Facts.SharesHostMemory)
    useSvm(Memory);
  else
    useHostMemory(Memory, Alignment);
}

/// Such a driver pins the pages behind a buffer, at their own address.
void pinFor(const Device &User, Allocation &Memory) {
  if (Memory.isOnHost() && User.isOpen() && User.Facts.has(SharesHostBuffers))
    (&User == &Memory.Owner ? Memory.Buffer : Memory.Pins[&User]) =
        wrap(User, Memory);
}

void publish(Allocation &Memory) {
  for (const std::unique_ptr<Device> &User : runtime().Devices)
    pinFor(*User, Memory);
  runtime().Memory.add(Memory);
}

bool isHostAddressable(const Allocation &Memory) {
  return Memory.isOnHost() || Memory.Owner.Facts.Memory == MemoryModel::Host;
}

} // namespace

Allocation::~Allocation() {
  if (IsReplicable)
    Owner.Managed.forget(*this);
  runtime().Memory.remove(*this);
  if (runtime().Watcher && Address)
    runtime().Watcher->released(*this);
  if (FromPool)
    FromPool->Reserved -= Size;
}

void Allocation::giveToProgram() {
  if (FromPool && !ProgramsShare)
    FromPool->MostUsed = std::max(FromPool->MostUsed, FromPool->Used += Size);
  ProgramsShare = shared_from_this();
}

void Allocation::takeFromProgram() {
  if (FromPool && ProgramsShare)
    FromPool->Used -= Size;
  ProgramsShare.reset();
}

void Allocation::joinPool(std::shared_ptr<Pool> Joined) {
  FromPool = std::move(Joined);
  FromPool->MostReserved =
      std::max(FromPool->MostReserved, FromPool->Reserved += Size);
}

void Allocation::read(size_t Offset, void *To, size_t Bytes) const {
  if (isHostAddressable(*this))
    std::memcpy(To, Address + Offset, Bytes);
  else
    check(clEnqueueReadBuffer(Owner.serviceQueue(), Buffer.get(), CL_TRUE,
                              Offset, Bytes, To, 0, nullptr, nullptr),
          "read device memory");
}

void Allocation::noteWrite(size_t Offset, const void *From, size_t Bytes) {
  if (!Mirror)
    return;
  std::memcpy(&Mirror->Bytes[Offset], From, Bytes);
  Mirror->Hash.reset();
}

void Allocation::write(size_t Offset, const void *From, size_t Bytes) {
  noteWrite(Offset, From, Bytes);
  if (isHostAddressable(*this)) {
    std::memcpy(Address + Offset, From, Bytes);
    return;
  }
  // A blocking write may return once the source is consumed, so finish it too.
  check(clEnqueueWriteBuffer(Owner.serviceQueue(), Buffer.get(), CL_FALSE,
                             Offset, Bytes, From, 0, nullptr, nullptr),
        "write device memory");
  check(clFinish(Owner.serviceQueue()), "write device memory");
}

void Allocation::clear() {
  if (isHostAddressable(*this)) {
    std::memset(Address, 0, Size);
    return;
  }
  fill(Owner.serviceQueue(), 0, Size, 0, 1);
  check(clFinish(Owner.serviceQueue()), "clear device memory");
}

void Allocation::fill(cl_command_queue Queue, size_t Offset, size_t Bytes,
                      unsigned Value, size_t ElementBytes) {
  std::array<char, 16> Pattern{};
  for (size_t At = 0; At < Pattern.size(); At += ElementBytes)
    std::memcpy(&Pattern[At], &Value, ElementBytes);
  auto FillRange = [&](size_t From, size_t To, size_t PatternBytes) {
    cl_uint Word = 0;
    std::memcpy(&Word, Pattern.data(), sizeof Word);
    if (From == To)
      return;
    if (To - From <= AddressKernels::MostBytes &&
        Owner.Facts.has(SlowSmallTransfers))
      Owner.Addresses->fill(Queue, Address + From, Word, To - From);
    else
      check(clEnqueueFillBuffer(Queue, Buffer.get(), Pattern.data(),
                                PatternBytes, From, To - From, 0, nullptr,
                                nullptr),
            "fill device memory");
  };
  // A wide pattern is seven times as fast on NVIDIA, but needs aligned ends.
  constexpr size_t WorthThreeCommands = 64 << 10;
  size_t End = Offset + Bytes;
  if (Bytes < WorthThreeCommands)
    return FillRange(Offset, End, ElementBytes);
  size_t WideStart = alignUp(Offset, Pattern.size()),
         WideEnd = End - End % Pattern.size();
  FillRange(Offset, WideStart, ElementBytes);
  FillRange(WideStart, WideEnd, Pattern.size());
  FillRange(WideEnd, End, ElementBytes);
}

size_t freeBytes(const Device &Owner) {
  // Drivers need some for themselves, and would make room by moving buffers.
  size_t Usable = Owner.Facts.GlobalBytes - Owner.Facts.GlobalBytes / 50;
  return Usable - std::min(Usable, Owner.AllocatedBytes);
}

void declareSvm(const Device &On, cl_kernel Kernel) {
  if (On.Facts.Memory != MemoryModel::Svm)
    return;
  std::vector<void *> All = runtime().Memory.svmPointersOn(On);
  if (!All.empty())
    check(clSetKernelExecInfo(Kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                              All.size() * sizeof(void *), All.data()),
          "give a kernel its memory");
}

std::shared_ptr<Allocation> allocate(Device &Owner, MemoryKind Kind,
                                     size_t Size, size_t Alignment) {
  bool IsOnDevice = Kind == MemoryKind::Device;
  require(Size <= (IsOnDevice ? freeBytes(Owner) : SIZE_MAX / 2),
          cudaErrorMemoryAllocation);
  if (Kind == MemoryKind::Managed && !Owner.Facts.SharesHostMemory)
    fail(cudaErrorNotSupported,
         "managed memory needs a device that can use host memory in place, "
         "and " +
             Owner.Facts.Name + " cannot; choose another with CUCLID_DEVICE");
  auto Memory = std::make_shared<Allocation>(Owner, Kind, Size);
  if (IsOnDevice)
    placeOnDevice(*Memory, std::max(Alignment, AllocationAlignment));
  else
    placeOnHost(*Memory, std::max(Alignment, PageBytes));
  if (Alignment > AllocationAlignment && uintptr_t(Memory->Address) % Alignment)
    fail(cudaErrorMisalignedAddress, Owner.Facts.Name +
                                         " cannot align a variable to " +
                                         std::to_string(Alignment) + " bytes");
  publish(*Memory);
  return Memory;
}

std::shared_ptr<Allocation> allocateOrWait(Device &Owner, MemoryKind Kind,
                                           size_t Size) {
  if (Kind == MemoryKind::Device && Size > freeBytes(Owner) &&
      Size <= Owner.Facts.GlobalBytes) {
    Owner.synchronize();
    Owner.Managed.release();
  }
  return allocate(Owner, Kind, Size);
}

bool reachesRegisteredMemory(const Hardware &Facts) {
  return Facts.Memory == MemoryModel::Host || Facts.has(SharesHostBuffers);
}

std::shared_ptr<Allocation> registerHostMemory(Device &Owner, void *Address,
                                               size_t Size) {
  auto Memory =
      std::make_shared<Allocation>(Owner, MemoryKind::Registered, Size);
  Memory->Address = static_cast<char *>(Address);
  Memory->IsReachable = reachesRegisteredMemory(Owner.Facts);
  publish(*Memory);
  return Memory;
}

void AddressMap::add(Allocation &Added) {
  if (overlaps(Added.Address, Added.Size))
    fail(cudaErrorMemoryAllocation,
         "a new allocation has the address of an older one; was registered "
         "memory freed before cudaHostUnregister?");
  ByAddress.emplace(uintptr_t(Added.Address), &Added);
  Largest = std::max(Largest, Added.Size);
  if (Added.Kind == MemoryKind::Managed)
    Managed.insert(&Added);
  Replicable += Added.IsReplicable;
  if (!Added.isOnHost())
    Added.Owner.AllocatedBytes += Added.Size;
}

void AddressMap::remove(const Allocation &Removed) {
  auto Found = ByAddress.find(uintptr_t(Removed.Address));
  if (Found == ByAddress.end() || Found->second != &Removed)
    return;
  ByAddress.erase(Found);
  Managed.erase(&Removed);
  Replicable -= Removed.IsReplicable;
  if (!Removed.isOnHost())
    Removed.Owner.AllocatedBytes -= Removed.Size;
}

Allocation *AddressMap::holding(const void *Pointer, size_t Bytes) const {
  auto After = ByAddress.upper_bound(uintptr_t(Pointer));
  if (After == ByAddress.begin())
    return nullptr;
  Allocation *Candidate = std::prev(After)->second;
  return Candidate->holds(Pointer, Bytes) ? Candidate : nullptr;
}

std::shared_ptr<Allocation> AddressMap::find(const void *Pointer) const {
  Allocation *Found = holding(Pointer, 1);
  return Found ? Found->shared_from_this() : nullptr;
}

const Allocation *AddressMap::startingAt(const void *Pointer) const {
  auto Found = ByAddress.find(uintptr_t(Pointer));
  return Found == ByAddress.end() ? nullptr : Found->second;
}

bool AddressMap::overlaps(const void *Start, size_t Size) const {
  auto Next = ByAddress.lower_bound(uintptr_t(Start));
  return find(Start) ||
         (Next != ByAddress.end() && Next->first - uintptr_t(Start) < Size);
}

std::shared_ptr<Allocation>
AddressMap::programsAllocation(const void *Pointer) const {
  std::shared_ptr<Allocation> Found = find(Pointer);
  require(Found && Found->Address == Pointer && Found->belongsToProgram());
  return Found;
}

void AddressMap::freeAllOn(const Device &Owner) {
  std::vector<std::shared_ptr<Allocation>> Doomed;
  for (auto [Address, Memory] : ByAddress)
    if (&Memory->Owner == &Owner)
      Doomed.push_back(Memory->shared_from_this());
  for (const std::shared_ptr<Allocation> &Memory : Doomed)
    Memory->takeFromProgram();
}

void AddressMap::shareHostMemoryWith(const Device &Opened) {
  for (auto [Address, Memory] : ByAddress)
    pinFor(Opened, *Memory);
}

std::vector<iovec> AddressMap::managedRanges() const {
  std::vector<iovec> Ranges;
  Ranges.reserve(Managed.size());
  for (const Allocation *Memory : Managed)
    Ranges.push_back({Memory->Address, Memory->Size});
  return Ranges;
}

std::vector<void *> AddressMap::svmPointersOn(const Device &Owner) const {
  std::vector<void *> Pointers;
  for (auto [Address, Memory] : ByAddress)
    if (&Memory->Owner == &Owner && Memory->IsReachable)
      Pointers.push_back(Memory->Address);
  return Pointers;
}

} // namespace cuclid
