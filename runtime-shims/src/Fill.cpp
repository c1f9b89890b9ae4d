// cudaMemset and its kin.
#include "Transfer.h"
#include "Work.h"

#include <cstring>

namespace cuclid {
namespace {

Side targetOf(const Fill &Item) {
  require(Item.ElementBytes == 1 || Item.ElementBytes == 2 ||
          Item.ElementBytes == 4);
  Side To = locate(Item.To, {}, Item.Extent);
  require(To.Memory && uintptr_t(To.Start) % Item.ElementBytes == 0);
  return To;
}

void fillOnHost(const Side &To, const Fill &Item) {
  forEachRow(Item.Extent, [&](size_t Y, size_t Z) {
    if (Item.ElementBytes == 1)
      std::memset(To.row(Y, Z), Item.Value, Item.Extent.width);
    else
      for (size_t X = 0; X < Item.Extent.width; X += Item.ElementBytes)
        std::memcpy(To.row(Y, Z) + X, &Item.Value, Item.ElementBytes);
  });
}

void fillOnDevice(Stream &In, const Side &To, const Fill &Item) {
  size_t Bytes = bytesIn(Item.Extent);
  if (std::array<char, Batch::MostBytes> Filled;
      Bytes <= Filled.size() && To.isDense(Item.Extent)) {
    fillOnHost(denseSide(Filled.data(), Item.Extent), Item);
    if (In.defer({To.Start, Filled.data(), Bytes, true}))
      return;
  }
  if (std::shared_ptr<char> Room = pinnedRoom(In.Owner, Bytes)) {
    fillOnHost(denseSide(Room.get(), Item.Extent), Item);
    return upload(In, To, std::move(Room), Item.Extent);
  }
  if (To.isDense(Item.Extent))
    return In.enqueueUnseen([&](cl_command_queue Queue) {
      To.Memory->fill(Queue, To.offset(), Bytes, Item.Value, Item.ElementBytes);
    });
  // OpenCL can copy a box, but not fill one.
  std::shared_ptr<Allocation> Spare =
      allocate(In.Owner, MemoryKind::Device, Bytes);
  Side Stage = denseSide(Spare->Address, Item.Extent, Spare);
  fillOnDevice(In, Stage, Item);
  spread(In, To, Stage, Item.Extent);
}

} // namespace

void validate(const Fill &Item) {
  if (!isEmpty(Item.Extent))
    targetOf(Item);
}

void run(Stream &In, const Fill &Item) {
  if (isEmpty(Item.Extent))
    return;
  Side To = targetOf(Item);
  To.Memory->Mirror.reset();
  if (To.isOnHost()) {
    runOnHost(In, Item.When == Completion::BeforeReturn,
              [To = bare(To), Item] { fillOnHost(To, Item); });
    return To.noteWritten(In, Item.Extent);
  }
  if (&To.Memory->Owner == &In.Owner)
    return fillOnDevice(In, To, Item);
  In.synchronize();
  std::shared_ptr<Stream> Theirs = To.Memory->Owner.legacyStream();
  fillOnDevice(*Theirs, To, Item);
  Theirs->synchronize();
}

} // namespace cuclid
