#include "Commands.h"

#include "Program.h"
#include "Runtime.h"
#include "Work.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cuclid {
namespace {

/// Takes the lock back from within unlocked().
std::unique_lock<std::mutex> relock() {
  return runtime().WaitsLocked ? std::unique_lock<std::mutex>()
                               : std::unique_lock(runtime().Lock);
}

cl_kernel kernelFor(const Device &On, const KernelSource &Code) {
  struct Built {
    Owned<cl_program> Program;
    std::map<std::string, Owned<cl_kernel>> Kernels;
  };
  // Never destroyed: at exit the driver may be gone.
  static auto &Cache =
      *new std::map<std::tuple<const Device *, std::string, std::string>,
                    Built>;
  Built &Entry = Cache[{&On, Code.Library, Code.Options}];
  if (!Entry.Program)
    Entry.Program = buildProgram(
        On, Code.Library, Code.Text,
        Code.Options + (On.Facts.RoundsDivision
                            ? " -cl-fp32-correctly-rounded-divide-sqrt"
                            : ""));
  Owned<cl_kernel> &Kernel = Entry.Kernels[Code.Name];
  if (!Kernel)
    Kernel = createKernel(Entry.Program.get(), Code.Name);
  return Kernel.get();
}

} // namespace

Commands::Commands(Stream &In, cl_command_queue Queue)
    : Facts(In.Owner.Facts), Context(In.Owner.context()), Queue(Queue), In(In),
      Unused(std::exchange(In.Spares, {})) {}

Commands::~Commands() {
  // The queue is in order, so the next turn can have the same buffers.
  constexpr size_t ShareOfMemory = 32;
  size_t Room = Facts.GlobalBytes / ShareOfMemory;
  In.Spares.clear();
  for (std::vector<Spare> *Group : {&Used, &Unused})
    for (Spare &Each : *Group)
      if (Each.Size <= Room) {
        Room -= Each.Size;
        In.Spares.push_back(std::move(Each));
      }
}

Place Commands::locate(Place Given) const {
  if (Given.Buffer)
    return Given;
  auto Lock = relock();
  const auto *Address = reinterpret_cast<const void *>(Given.Offset);
  std::shared_ptr<Allocation> Memory = runtime().Memory.find(Address);
  if (!Memory || !Memory->IsReachable ||
      !(Memory->isOnHost() || &Memory->Owner == &In.Owner ||
        In.Owner.canAccess(Memory->Owner)))
    cuclid::fail(cudaErrorInvalidDevicePointer,
                 "a library call was given a pointer that is not to memory "
                 "of " +
                     Facts.Name);
  // A driver may work on a copy of a buffer that wraps host memory.
  if (&Memory->Owner != &In.Owner ||
      (Memory->isOnHost() && Facts.Memory != MemoryModel::Host))
    return Given;
  if (!Memory->Buffer && Memory->Kind != MemoryKind::Registered)
    Memory->Buffer = In.Owner.createBuffer(CL_MEM_USE_HOST_PTR, Memory->Size,
                                           Memory->Address);
  return Memory->Buffer ? Place{Memory->Buffer.get(), Memory->offsetOf(Address)}
                        : Given;
}

Owned<cl_mem> Commands::createBuffer(size_t Bytes, const void *Initial) const {
  auto Lock = relock();
  return In.Owner.createBuffer(Initial ? CL_MEM_COPY_HOST_PTR : 0, Bytes,
                               Initial);
}

Place Commands::scratch(size_t Bytes) {
  auto Fit = std::find_if(Unused.begin(), Unused.end(), [&](const Spare &Each) {
    return Each.Size >= Bytes && Each.Size / 4 <= Bytes;
  });
  if (Fit != Unused.end()) {
    Used.push_back(std::move(*Fit));
    Unused.erase(Fit);
  } else {
    Used.push_back({createBuffer(Bytes), Bytes});
  }
  return {Used.back().Buffer.get(), 0};
}

void Commands::launch(const KernelSource &Code, size_t Items,
                      std::initializer_list<KernelArgument> Arguments) const {
  auto Lock = relock();
  cl_kernel Kernel = kernelFor(In.Owner, Code);
  cl_uint Position = 0;
  for (const KernelArgument &Each : Arguments)
    cuclid::check(clSetKernelArg(Kernel, Position++, Each.Size, Each.Bytes),
                  "pass an argument to a kernel");
  declareSvm(In.Owner, Kernel);
  // One size of group, since some drivers compile a kernel again for each.
  size_t Local = std::min<size_t>(128, Facts.MaxGroupSize),
         Global = alignUp(Items, Local);
  cuclid::check(clEnqueueNDRangeKernel(Queue, Kernel, 1, nullptr, &Global,
                                       &Local, 0, nullptr, nullptr),
                "launch a library's kernel");
}

void Commands::read(void *To, Place From, size_t Bytes) const {
  From = locate(From);
  if (From.Buffer)
    return check(clEnqueueReadBuffer(Queue, From.Buffer, CL_TRUE, From.Offset,
                                     Bytes, To, 0, nullptr, nullptr),
                 "read device memory");
  check(clFinish(Queue), "wait for a stream");
  std::memcpy(To, reinterpret_cast<const void *>(From.Offset), Bytes);
}

void Commands::write(Place To, const void *From, size_t Bytes) const {
  To = locate(To);
  if (To.Buffer)
    return check(clEnqueueWriteBuffer(Queue, To.Buffer, CL_TRUE, To.Offset,
                                      Bytes, From, 0, nullptr, nullptr),
                 "write device memory");
  check(clFinish(Queue), "wait for a stream");
  std::memcpy(reinterpret_cast<void *>(To.Offset), From, Bytes);
}

void Commands::fail(cudaError_t Code, const std::string &Reason) const {
  auto Lock = relock();
  cuclid::fail(Code, Reason);
}

void Commands::check(cl_int Status, const char *Action) const {
  if (Status == CL_SUCCESS)
    return;
  auto Lock = relock();
  cuclid::check(Status, Action);
}

void Commands::requireDouble(const char *Library) const {
  if (!Facts.HasDouble)
    fail(cudaErrorNoKernelImageForDevice,
         std::string("a call of ") + Library + " computes with double, which " +
             Facts.Name + " lacks; choose another device with CUCLID_DEVICE");
}

void run(Stream &In, const LibraryCall &Item) {
  In.lend([&](cl_command_queue Queue) {
    Commands Given(In, Queue);
    unlocked([&] { Item.Body(Given); });
  });
}

cudaError_t takeTurn(cudaStream_t In, Turn Body) {
  return api([&] { submit(*findStream(In), LibraryCall{std::move(Body)}); });
}

void explainFailure(const std::string &Reason) {
  api([&] { explain(Reason); });
}

} // namespace cuclid
