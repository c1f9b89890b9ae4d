#include "Transfer.h"

#include "Runtime.h"
#include "Work.h"

#include <cstring>
#include <utility>

namespace cuclid {
namespace {

size_t checkedSum(size_t A, size_t B) {
  require(A <= SIZE_MAX - B);
  return A + B;
}

class Transfer {
public:
  Transfer(Side To, Side From, cudaExtent Box)
      : To(std::move(To)), From(std::move(From)), Box(Box) {
    if (!this->To.isDense(Box) || !this->From.isDense(Box))
      return;
    this->Box = {bytesIn(Box), 1, 1};
    for (Side *Each : {&this->To, &this->From})
      Each->RowPitch = Each->SlicePitch = bytesIn(Box);
  }

  void run(Stream &In, Completion When) const {
    if (!To.Memory || !To.Memory->Mirror) {
      dispatch(In, When);
      return To.noteWritten(In, Box);
    }
    if (isLinear(Box) && !From.Memory && When == Completion::BeforeReturn)
      To.Memory->noteWrite(To.offset(), From.Start, Box.width);
    else
      To.Memory->Mirror.reset();
    try {
      dispatch(In, When);
    } catch (...) {
      To.Memory->Mirror.reset();
      throw;
    }
  }

  cl_int enqueue(cl_command_queue Queue, cl_bool Blocks) const {
    return isLinear(Box) ? enqueueRow(Queue, Blocks)
                         : enqueueBox(Queue, Blocks);
  }

private:
  void dispatch(Stream &In, Completion When) const {
    auto IsForeign = [&](const Side &Each) {
      return !Each.isOnHost() && &Each.Memory->Owner != &In.Owner;
    };
    bool IsPageable = !To.Memory || !From.Memory;
    bool Now = When == Completion::BeforeReturn || IsPageable;
    // CUDA stages as much as this, and so does not wait for the stream.
    constexpr size_t MostStagedBytes = 1 << 20;

    if (IsForeign(To) || IsForeign(From))
      throughHost(In);
    else if (To.isOnHost() && From.isOnHost())
      onHost(In, Now);
    else if (defer(In, When))
      return;
    else if (!To.isOnHost() && !From.isOnHost())
      withinDevice(In);
    else if (When == Completion::InOrder && !From.Memory &&
             bytesIn(Box) <= MostStagedBytes)
      staged(In);
    else if (Now && In.Owner.Facts.Memory == MemoryModel::Host)
      onHost(In, Now);
    else if (Now)
      blocking(In);
    else
      start(In);
  }

  bool areApart() const {
    return isLinear(Box) &&
           size_t(std::abs(To.Start - From.Start)) >= Box.width;
  }

  bool defer(Stream &In, Completion When) const {
    const bool MayWait = From.Memory ? When != Completion::BeforeReturn ||
                                           !(To.isOnHost() || From.isOnHost())
                                     : When == Completion::InOrder;
    return MayWait && To.Memory && areApart() &&
           In.defer({To.Start, From.Start, Box.width, !From.Memory});
  }

  void copyRows() const {
    forEachRow(Box, [&](size_t Y, size_t Z) {
      std::memmove(To.row(Y, Z), From.row(Y, Z), Box.width);
    });
  }

  void onHost(Stream &In, bool Now) const {
    runOnHost(In, Now, [Bare = Transfer(bare(To), bare(From), Box)] {
      Bare.copyRows();
    });
  }

  void start(Stream &In) const {
    auto Enqueue = [&](cl_command_queue Queue) {
      check(enqueue(Queue, CL_FALSE), "copy memory");
    };
    To.isOnHost() || From.isOnHost() ? In.enqueue(Enqueue)
                                     : In.enqueueUnseen(Enqueue);
  }

  void blocking(Stream &In) const {
    if (From.isOnHost() && isLinear(Box) && In.canTrail())
      if (std::shared_ptr<char> Room = pinnedRoom(In.Owner, Box.width)) {
        In.prepareUpload();
        std::memcpy(Room.get(), From.Start, Box.width);
        return In.trail(To.buffer(), To.offset(), std::move(Room), Box.width);
      }
    const bool IsUpload = From.isOnHost();
    const Side &Near = IsUpload ? From : To, &Far = IsUpload ? To : From;
    Ferry &Large = In.Owner.LargeCopies;
    const bool IsFerried = !Near.Memory && isLinear(Box) &&
                           In.Owner.Facts.has(StagesOnOneThread) &&
                           Large.wants(In.Owner, Box.width);
    In.copyAndWait(IsUpload, bytesIn(Box), [&](cl_command_queue Queue) {
      return IsFerried
                 ? Large.carry(Queue, {IsUpload, Far.buffer(), Far.offset(),
                                       Near.Start, Box.width})
                 : enqueue(Queue, CL_TRUE);
    });
  }

  void staged(Stream &In) const {
    std::shared_ptr<char> Room = pinnedRoom(In.Owner, bytesIn(Box));
    if (!Room)
      Room.reset(new char[bytesIn(Box)], std::default_delete<char[]>());
    Transfer(denseSide(Room.get(), Box), From, Box).copyRows();
    upload(In, To, std::move(Room), Box);
  }

  /// Each device has a context of its own, and they share only the host.
  void throughHost(Stream &In) const {
    In.synchronize();
    std::vector<char> Bytes(bytesIn(Box));
    Side Stage = denseSide(Bytes.data(), Box);
    auto StreamOf = [&](const Side &Each) -> Stream & {
      return Each.isOnHost() || &Each.Memory->Owner == &In.Owner
                 ? In
                 : *Each.Memory->Owner.legacyStream();
    };
    Transfer(Stage, From, Box).run(StreamOf(From), Completion::BeforeReturn);
    Transfer(To, Stage, Box).run(StreamOf(To), Completion::BeforeReturn);
    StreamOf(To).synchronize();
  }

  /// Within one buffer, OpenCL refuses overlaps and unequal pitches.
  void withinDevice(Stream &In) const {
    const bool AreApart = areApart();
    if (AreApart && Box.width <= AddressKernels::MostBytes &&
        In.Owner.Facts.has(SlowSmallTransfers))
      return In.enqueueUnseen([&](cl_command_queue Queue) {
        In.Owner.Addresses->copy(Queue, To.Start, From.Start, Box.width);
      });
    if (To.Memory != From.Memory || AreApart)
      return start(In);
    std::shared_ptr<Allocation> Spare =
        allocate(In.Owner, MemoryKind::Device, bytesIn(Box));
    Side Stage = denseSide(Spare->Address, Box, Spare);
    Transfer(Stage, From, Box).start(In);
    Transfer(To, Stage, Box).start(In);
    In.keepAlive(Spare, Spare->Size);
  }

  cl_int enqueueRow(cl_command_queue Queue, cl_bool Blocks) const {
    if (From.isOnHost())
      return clEnqueueWriteBuffer(Queue, To.buffer(), Blocks, To.offset(),
                                  Box.width, From.Start, 0, nullptr, nullptr);
    if (To.isOnHost())
      return clEnqueueReadBuffer(Queue, From.buffer(), Blocks, From.offset(),
                                 Box.width, To.Start, 0, nullptr, nullptr);
    return clEnqueueCopyBuffer(Queue, From.buffer(), To.buffer(), From.offset(),
                               To.offset(), Box.width, 0, nullptr, nullptr);
  }

  cl_int enqueueBox(cl_command_queue Queue, cl_bool Blocks) const {
    Triple Zero{}, Region = {Box.width, Box.height, Box.depth};
    if (From.isOnHost())
      return clEnqueueWriteBufferRect(
          Queue, To.buffer(), Blocks, To.origin().data(), Zero.data(),
          Region.data(), To.RowPitch, To.SlicePitch, From.RowPitch,
          From.SlicePitch, From.Start, 0, nullptr, nullptr);
    if (To.isOnHost())
      return clEnqueueReadBufferRect(
          Queue, From.buffer(), Blocks, From.origin().data(), Zero.data(),
          Region.data(), From.RowPitch, From.SlicePitch, To.RowPitch,
          To.SlicePitch, To.Start, 0, nullptr, nullptr);
    return clEnqueueCopyBufferRect(
        Queue, From.buffer(), To.buffer(), From.origin().data(),
        To.origin().data(), Region.data(), From.RowPitch, From.SlicePitch,
        To.RowPitch, To.SlicePitch, 0, nullptr, nullptr);
  }

  Side To, From;
  cudaExtent Box;
};

/// Null if there is nothing to copy.
std::optional<Transfer> plan(const cudaMemcpy3DParms &Given) {
  const cudaMemcpy3DParms Shape = withoutArrays(Given);
  if (isEmpty(Shape.extent))
    return std::nullopt;
  require(unsigned(Shape.kind) <= cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  require(isLinear(Shape.extent) ||
              Shape.extent.width <=
                  std::min(Shape.dstPtr.pitch, Shape.srcPtr.pitch),
          cudaErrorInvalidPitchValue);
  Side To = locate(Shape.dstPtr, Shape.dstPos, Shape.extent);
  Side From = locate(Shape.srcPtr, Shape.srcPos, Shape.extent);
  // As in CUDA, known memory goes by what it is, whatever it is said to be.
  bool BothOnDevice = Shape.kind == cudaMemcpyDeviceToDevice;
  require(To.Memory || !(BothOnDevice || Shape.kind == cudaMemcpyHostToDevice));
  require(From.Memory ||
          !(BothOnDevice || Shape.kind == cudaMemcpyDeviceToHost));
  return Transfer(To, From, Shape.extent);
}

/// \p WithHost is the one direction, besides those within a device, that fits.
char *partOfSymbol(const void *Symbol, size_t Offset, size_t Bytes,
                   cudaMemcpyKind Kind, cudaMemcpyKind WithHost) {
  Allocation &Storage = runtime().Code.variable(currentDevice(), Symbol);
  if (!Bytes)
    return Storage.Address;
  require(Kind == WithHost || Kind == cudaMemcpyDeviceToDevice ||
              Kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  require(Offset <= Storage.Size && Bytes <= Storage.Size - Offset);
  return Storage.Address + Offset;
}

} // namespace

Side locate(const cudaPitchedPtr &Base, const cudaPos &At,
            const cudaExtent &Box) {
  require(Base.ptr != nullptr);
  require(checkedSum(At.x, Box.width) <= Base.pitch || isLinear(Box));
  require(checkedSum(At.y, Box.height) <= Base.ysize || Box.depth == 1);
  size_t SlicePitch = checkedProduct(Base.pitch, Base.ysize);
  auto Offset = [&](size_t X, size_t Y, size_t Z) {
    return checkedSum(X, checkedSum(checkedProduct(Y, Base.pitch),
                                    checkedProduct(Z, SlicePitch)));
  };
  size_t Skipped = Offset(At.x, At.y, At.z),
         Span = Offset(Box.width, Box.height - 1, Box.depth - 1);

  Side Found{static_cast<char *>(Base.ptr),
             isLinear(Box) ? Box.width : Base.pitch, SlicePitch,
             runtime().Memory.find(Base.ptr)};
  if (Box.depth == 1)
    Found.SlicePitch = Found.RowPitch * Box.height;
  if (Found.Memory &&
      !Found.Memory->holds(Base.ptr, checkedSum(Skipped, Span))) {
    // What lies beyond registered memory is the program's pageable memory.
    require(Found.Memory->Kind == MemoryKind::Registered);
    Found.Memory.reset();
  }
  Found.Start += Skipped;
  return Found;
}

void runOnHost(Stream &In, bool Now, std::function<void()> Job) {
  if (!Now)
    return In.callOnHost([Job = std::move(Job)](cudaError_t) { Job(); });
  In.synchronize();
  unlocked(Job);
}

std::shared_ptr<char> pinnedRoom(Device &On, size_t Bytes) {
  return On.Facts.has(SlowSmallTransfers) && Bytes <= 1 << 10
             ? On.SmallWrites.take(On, Bytes)
             : nullptr;
}

void upload(Stream &In, const Side &To, std::shared_ptr<char> Room,
            const cudaExtent &Box) {
  In.enqueueUnseen([&](cl_command_queue Queue) {
    check(
        Transfer(To, denseSide(Room.get(), Box), Box).enqueue(Queue, CL_FALSE),
        "copy memory");
    In.keepAlive(std::move(Room), bytesIn(Box));
  });
}

void spread(Stream &In, const Side &To, const Side &From,
            const cudaExtent &Box) {
  Transfer(To, From, Box).run(In, Completion::InOrder);
  In.keepAlive(From.Memory, From.Memory->Size);
}

Copy linearCopy(void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind,
                Completion When) {
  cudaMemcpy3DParms Shape{};
  Shape.dstPtr = {To, Bytes, Bytes, 1};
  Shape.srcPtr = {const_cast<void *>(From), Bytes, Bytes, 1};
  Shape.extent = {Bytes, 1, 1};
  Shape.kind = Kind;
  return {Shape, When};
}

Copy toSymbol(const void *Symbol, size_t Offset, const void *From, size_t Bytes,
              cudaMemcpyKind Kind, Completion When) {
  return linearCopy(
      partOfSymbol(Symbol, Offset, Bytes, Kind, cudaMemcpyHostToDevice), From,
      Bytes, Kind, When);
}

Copy fromSymbol(void *To, const void *Symbol, size_t Offset, size_t Bytes,
                cudaMemcpyKind Kind, Completion When) {
  return linearCopy(
      To, partOfSymbol(Symbol, Offset, Bytes, Kind, cudaMemcpyDeviceToHost),
      Bytes, Kind, When);
}

void validate(const Copy &Item) { plan(Item.Shape); }

void run(Stream &In, const Copy &Item) {
  if (std::optional<Transfer> Planned = plan(Item.Shape))
    Planned->run(In, Item.When);
}

} // namespace cuclid
