#include "Arguments.h"

#include "Runtime.h"
#include "Visit.h"

#include <algorithm>
#include <cstring>

namespace cuclid {
namespace {

class Arguments {
public:
  Arguments(Stream &In, cl_command_queue Queue, const Launch &Item,
            LoadedKernel &Loaded, const Variant &As, cl_kernel Handle,
            cl_uint Halvings, const Visit *Managed)
      : In(In), Queue(Queue), Item(Item), Loaded(Loaded), As(As),
        Handle(Handle), Halvings(Halvings), Managed(Managed), On(*As.For) {
    for (const Arg &Each : As.Code->Args) {
      pass(Each);
      ++Position;
    }
    declareSvm(On, Handle);
  }

  PassedArguments Made;

private:
  void pass(const Arg &Each) {
    switch (Each.Kind) {
    case ArgKind::Value:
      return passBytes(Item.Args[Each.Index], Each.Size);
    case ArgKind::Pointer:
    case ArgKind::Variable: {
      const void *Pointer = pointerOf(Each, Item, Loaded, On);
      return passPointer(Managed ? Managed->redirect(Pointer) : Pointer);
    }
    case ArgKind::Indirect:
      return passPointer(copyOf(Each).Address);
    case ArgKind::DynamicShared:
      if (As.StaticSharedBytes)
        return passPointer(nullptr);
      if (As.PrivateSharedBytes || !Item.SharedBytes)
        return passBytes(nullptr, 16);
      return passBytes(nullptr, alignUp(Item.SharedBytes, 16));
    case ArgKind::Log:
      return passPointer(On.log().Memory->Address);
    case ArgKind::Heap:
      return passPointer(On.heap().Address);
    case ArgKind::Halvings:
      return passBytes(&Halvings, sizeof Halvings);
    }
  }

  /// The queue is in order, so one buffer serves all the stream's launches.
  const Allocation &copyOf(const Arg &Large) {
    std::shared_ptr<Allocation> &Copy = In.LargeArguments[{&Large, Large.Size}];
    if (!Copy)
      Copy = allocate(On, MemoryKind::Device, Large.Size);
    const std::string_view Now(static_cast<char *>(Item.Args[Large.Index]),
                               Large.Size);
    // An edited kernel may have written to it.
    if (Copy->Mirror && Copy->Mirror->Bytes == Now && !Loaded.isEdited())
      return *Copy;
    const auto Sent = std::make_shared<std::string>(Now);
    check(clEnqueueWriteBuffer(Queue, Copy->Buffer.get(), CL_FALSE, 0,
                               Sent->size(), Sent->data(), 0, nullptr, nullptr),
          "pass an argument to a kernel");
    Copy->Mirror = {*Sent};
    In.keepAlive(Sent, Sent->size());
    return *Copy;
  }

  void passBytes(const void *Bytes, size_t Size) {
    check(clSetKernelArg(Handle, Position, Size, Bytes),
          "pass an argument to a kernel");
  }

  void passPointer(const void *Pointer) {
    if (On.Facts.has(TakesPtx))
      return passBytes(&Pointer, sizeof Pointer);
    if (On.Facts.Memory == MemoryModel::Buffers) {
      cl_mem Buffer = Pointer ? bufferStartingAt(Pointer) : nullptr;
      return passBytes(&Buffer, sizeof(cl_mem));
    }
    if (On.Facts.Memory == MemoryModel::Svm)
      if (auto Memory = runtime().Memory.find(Pointer);
          Memory && !Memory->IsReachable)
        refusePointer("is in host memory that the device cannot reach");
    check(clSetKernelArgSVMPointer(Handle, Position, Pointer),
          "pass a pointer to a kernel");
  }

  cl_mem bufferStartingAt(const void *Pointer) {
    const Allocation *Memory = runtime().Memory.findOrEnd(Pointer);
    if (!Memory || !Memory->Buffer || &Memory->Owner != &On)
      refusePointer("is not in memory that the device can reach");
    if (Pointer == Memory->Address)
      return Memory->Buffer.get();
    cl_buffer_region Rest = {
        Memory->offsetOf(Pointer),
        std::max<size_t>(Memory->Size - Memory->offsetOf(Pointer), 1)};
    Made.emplace_back(clCreateSubBuffer(
        Memory->Buffer.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &Rest, nullptr));
    if (!Made.back())
      refusePointer(
          "is at an offset in its allocation that the driver cannot pass");
    return Made.back().get();
  }

  [[noreturn]] void refusePointer(const char *Why) const {
    fail(cudaErrorNotSupported, std::string("cannot launch ") +
                                    Loaded.Code.Name + " on " + On.Facts.Name +
                                    ": a pointer argument " + Why);
  }

  Stream &In;
  cl_command_queue Queue;
  const Launch &Item;
  LoadedKernel &Loaded;
  const Variant &As;
  cl_kernel Handle;
  const cl_uint Halvings;
  const Visit *Managed;
  Device &On;
  cl_uint Position = 0;
};

} // namespace

const void *pointerOf(const Arg &Which, const Launch &Item,
                      LoadedKernel &Loaded, Device &On) {
  const void *Pointer = nullptr;
  if (Which.Kind == ArgKind::Pointer)
    std::memcpy(&Pointer, Item.Args[Which.Index], sizeof Pointer);
  else if (Which.Kind == ArgKind::Variable)
    Pointer = Loaded.Owner.variable(On, Which.Index).Address;
  return Pointer;
}

PassedArguments passArguments(Stream &In, cl_command_queue Queue,
                              const Launch &Item, LoadedKernel &Loaded,
                              const Variant &As, cl_kernel Handle,
                              cl_uint Halvings, const Visit *Managed) {
  return Arguments(In, Queue, Item, Loaded, As, Handle, Halvings, Managed).Made;
}

} // namespace cuclid
