#include "Log.h"

#include "Format.h"
#include "Runtime.h"

#include <cstdio>
#include <cstring>
#include <utility>

namespace cuclid {
namespace {

// These mirror device/log.cl.
enum class RecordKind : cl_ushort { None, Print, Assert, Trap, BadAccess };

struct LogHeader {
  cl_uint Reserved, Committed, Lost, Capacity;
  cl_uint Fault, IsCooperative, Arrived, Generation;
  cl_ulong Bell;
};

struct RecordHeader {
  cl_uint Size;
  RecordKind Kind;
  cl_ushort ArgCount;
};

void print(const RecordHeader &Record, std::string_view Body) {
  std::vector<uint64_t> Args(Record.ArgCount);
  Body.copy(reinterpret_cast<char *>(Args.data()),
            Args.size() * sizeof(uint64_t));
  std::string_view Strings = Body.substr(Args.size() * sizeof(uint64_t));
  if (runtime().Watcher && Record.Kind == RecordKind::Print)
    runtime().Watcher->printed(Strings, Args);
  std::string Text = formatRecord(Strings, Args);
  if (Record.Kind == RecordKind::Trap)
    report("error: " + Text);
  else
    std::fwrite(Text.data(), 1, Text.size(),
                Record.Kind == RecordKind::Print ? stdout : stderr);
}

} // namespace

Log::Log(Device &Owner, size_t Capacity)
    : Memory(allocate(Owner, MemoryKind::Device,
                      sizeof(LogHeader) + Capacity + sizeof(RecordHeader))),
      Capacity(Capacity) {
  if (Owner.Facts.has(SlowSmallTransfers) ||
      Owner.Facts.Memory == MemoryModel::Host)
    Bell = allocate(Owner, MemoryKind::Pinned, sizeof(cl_uint));
  clear();
}

void Log::clear() {
  LogHeader Header{};
  Header.Capacity = Capacity;
  if (Bell) {
    Bell->clear();
    Header.Bell = uintptr_t(Bell->Address);
  }
  Memory->write(0, &Header, sizeof Header);
  SeenBytes = Printed = 0;
}

const Marker &Log::Writer::end() {
  const std::shared_ptr<Stream> Live = In.lock();
  if (!Live || Live->hasPassed(Position))
    End = nullptr;
  else if (!End)
    End = Live->mark();
  return End;
}

bool Log::Writer::isDone() { return !end() || statusOf(End) <= CL_COMPLETE; }

void Log::makeRoom(const Stream &In) {
  auto Await = [&](const Marker &Point) {
    Memory->Owner.afterWait(Point ? unlocked([&] { return await(Point); })
                                  : CL_SUCCESS);
  };
  // Few enough that their output fits, and enough to keep the device busy.
  constexpr unsigned LaunchesBetweenLooks = 64;
  auto Own = Writers.find(In.Id);
  if (Own != Writers.end() &&
      ++Own->second.Launches % LaunchesBetweenLooks == 0)
    Await(std::exchange(Own->second.Checkpoint, Own->second.end()));

  // The log starts afresh only when no kernel is writing to it.
  if (SeenBytes < Capacity / 4)
    return;
  std::vector<Marker> Ends;
  Ends.reserve(Writers.size());
  for (auto &Each : Writers)
    Ends.push_back(Each.second.end());
  std::for_each(Ends.begin(), Ends.end(), Await);
}

void Log::addWriter(Stream &In) {
  Writer &Own = Writers[In.Id];
  Own.In = In.weak_from_this();
  Own.Position = In.position() + 1;
  Own.End = nullptr;
}

cudaError_t Log::drain() {
  if (Writers.empty())
    return cudaSuccess;
  const auto IsEmpty = [&] {
    return Bell && !*reinterpret_cast<volatile cl_uint *>(Bell->Address);
  };
  for (auto It = Writers.begin(); It != Writers.end();)
    It = (IsEmpty() ? It->second.In.expired() : It->second.isDone())
             ? Writers.erase(It)
             : std::next(It);
  if (IsEmpty())
    return cudaSuccess;

  LogHeader Header{};
  Memory->read(0, &Header, sizeof Header);
  SeenBytes = Header.Reserved;
  auto Fault = RecordKind(Header.Fault);
  // A failure is final, so its message cannot wait for a later call.
  if (Header.Fault && !Writers.empty()) {
    for (auto &Each : Writers)
      for (int Tries = 0; Tries < 1000 && !Each.second.isDone(); ++Tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    Memory->read(0, &Header, sizeof Header);
  }
  // Otherwise a kernel of another stream is in the middle of a record.
  if (Header.Committed == Header.Reserved)
    printUpTo(std::min<size_t>(Header.Reserved, Capacity));
  if (Header.Lost && (Writers.empty() || Header.Fault))
    report("error: " + std::to_string(Header.Lost) +
           " messages from kernels did not fit in " + std::to_string(Capacity) +
           " bytes and are lost; synchronise more often, or raise "
           "cudaLimitPrintfFifoSize");

  if (Fault == RecordKind::BadAccess)
    return cudaErrorIllegalAddress;
  if (Header.Fault)
    return Fault == RecordKind::Assert ? cudaErrorAssert
                                       : cudaErrorLaunchFailure;
  if (Header.Reserved && Writers.empty())
    clear();
  return cudaSuccess;
}

void Log::printUpTo(size_t End) {
  if (End <= Printed)
    return;
  std::string Bytes(End - Printed, '\0');
  Memory->read(sizeof(LogHeader) + Printed, Bytes.data(), Bytes.size());
  Printed = End;
  for (std::string_view Rest = Bytes; Rest.size() >= sizeof(RecordHeader);) {
    RecordHeader Record{};
    std::memcpy(&Record, Rest.data(), sizeof Record);
    // An empty record stands where the first one did not fit.
    if (Record.Size < sizeof Record + Record.ArgCount * sizeof(uint64_t) ||
        Record.Size > Rest.size())
      break;
    print(Record, Rest.substr(sizeof Record, Record.Size - sizeof Record));
    Rest.remove_prefix(Record.Size);
  }
  std::fflush(stdout);
}

void Log::allowGridSync(cl_command_queue Queue, bool Allowed) {
  cl_uint Value = Allowed;
  check(clEnqueueFillBuffer(Queue, Memory->Buffer.get(), &Value, sizeof Value,
                            offsetof(LogHeader, IsCooperative), sizeof Value, 0,
                            nullptr, nullptr),
        "start a cooperative launch");
}

} // namespace cuclid
