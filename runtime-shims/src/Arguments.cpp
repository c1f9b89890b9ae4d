#include "Arguments.h"

#include "Runtime.h"
#include "Visit.h"

#include <algorithm>
#include <cstring>

namespace cuclid {
namespace {

class Arguments {
public:
  Arguments(const Launch &Item, LoadedKernel &Loaded, const Variant &As,
            cl_kernel Handle, cl_uint Halvings, const Visit *Managed)
      : Item(Item), Loaded(Loaded), As(As), Handle(Handle), Halvings(Halvings),
        Managed(Managed), On(*As.For) {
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
      Made.Copies.push_back(allocate(On, MemoryKind::Device, Each.Size));
      Made.Copies.back()->write(0, Item.Args[Each.Index], Each.Size);
      return passPointer(Made.Copies.back()->Address);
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
    Made.SubBuffers.emplace_back(clCreateSubBuffer(
        Memory->Buffer.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &Rest, nullptr));
    if (!Made.SubBuffers.back())
      refusePointer(
          "is at an offset in its allocation that the driver cannot pass");
    return Made.SubBuffers.back().get();
  }

  [[noreturn]] void refusePointer(const char *Why) const {
    fail(cudaErrorNotSupported, std::string("cannot launch ") +
                                    Loaded.Code.Name + " on " + On.Facts.Name +
                                    ": a pointer argument " + Why);
  }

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

PassedArguments passArguments(const Launch &Item, LoadedKernel &Loaded,
                              const Variant &As, cl_kernel Handle,
                              cl_uint Halvings, const Visit *Managed) {
  return Arguments(Item, Loaded, As, Handle, Halvings, Managed).Made;
}

} // namespace cuclid
