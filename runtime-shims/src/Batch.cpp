#include "Batch.h"

#include "Device.h"

#include <cstring>

namespace cuclid {

bool Batch::add(Device &On, const Item &Small) {
  if (!List)
    List = On.SmallWrites.take(On, ListBytes);
  if (!List)
    return false;
  const size_t Data = Used + sizeof(Header),
               Held = Small.ReadsNow ? Small.Bytes : 0;
  const Header Entry = {uintptr_t(Small.To),
                        Small.ReadsNow ? 0 : uintptr_t(Small.From), Small.Bytes,
                        Data + alignUp(Held, alignof(Header))};
  std::memcpy(List.get() + Used, &Entry, sizeof Entry);
  std::memcpy(List.get() + Data, Small.From, Held);
  Used = Entry.Next;
  return true;
}

cl_int Batch::enqueue(cl_command_queue Queue, AddressKernels &Kernels) const {
  return Kernels.copyEach(Queue, List.get(), Used);
}

} // namespace cuclid
