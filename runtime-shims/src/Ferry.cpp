#include "Ferry.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>

namespace cuclid {

constexpr size_t PieceBytes = 4 << 20;

bool Ferry::wants(Device &Owner, size_t Bytes) {
  constexpr size_t LeastBytes = 4 * PieceBytes,
                   BytesThatRepayPinning = 64 << 20;
  constexpr unsigned Threads = 4;
  static const bool HasCores = std::thread::hardware_concurrency() >= Threads;
  if (Bytes < LeastBytes || !HasCores ||
      (BytesSeen += Bytes) < BytesThatRepayPinning)
    return false;
  if (!Pinned)
    Pinned = allocate(Owner, MemoryKind::Pinned, Threads * PieceBytes);
  return true;
}

cl_int Ferry::carry(cl_command_queue Queue, const Load &Whole) {
  std::lock_guard<std::mutex> Guard(Lock);
  std::atomic<size_t> Next{0};
  std::atomic<bool> IsBusInUse{false};
  auto Shuttle = [&](char *Piece) {
    cl_int Status = CL_SUCCESS;
    for (size_t At = 0;
         !Status && (At = Next.fetch_add(PieceBytes)) < Whole.Bytes;) {
      const size_t Bytes = std::min(PieceBytes, Whole.Bytes - At);
      if (Whole.IsUpload)
        std::memcpy(Piece, Whole.Pageable + At, Bytes);
      // The driver's own lock puts threads to sleep for longer than this takes.
      while (IsBusInUse.exchange(true))
        std::this_thread::yield();
      Status = Whole.IsUpload
                   ? clEnqueueWriteBuffer(Queue, Whole.Buffer, CL_TRUE,
                                          Whole.Offset + At, Bytes, Piece, 0,
                                          nullptr, nullptr)
                   : clEnqueueReadBuffer(Queue, Whole.Buffer, CL_TRUE,
                                         Whole.Offset + At, Bytes, Piece, 0,
                                         nullptr, nullptr);
      IsBusInUse = false;
      if (!Whole.IsUpload && !Status)
        std::memcpy(Whole.Pageable + At, Piece, Bytes);
    }
    return Status;
  };
  // One that gets no thread runs when it is waited for, and finds nothing left.
  std::vector<std::future<cl_int>> Others;
  for (size_t At = PieceBytes; At < Pinned->Size; At += PieceBytes)
    Others.push_back(std::async(Shuttle, Pinned->Address + At));
  cl_int Status = Shuttle(Pinned->Address);
  for (std::future<cl_int> &Each : Others)
    Status = std::min(Status, Each.get());
  return Status;
}

} // namespace cuclid
