#include "WriteWatch.h"

#include <array>
#include <cstdint>
#include <fcntl.h>
#include <fstream>
#include <linux/userfaultfd.h>
#include <string>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace cuclid {
namespace {

// From PAGEMAP_SCAN(2const) and UFFDIO_API(2const), for headers before 6.7.
struct Region {
  uint64_t Start, End, Categories;
};
struct Scan {
  uint64_t Size, Flags, Start, End, WalkEnd, Regions, MostRegions, MostPages;
  uint64_t Inverted, Required, AnyOf, Returned;
};
constexpr unsigned long ScanPages = _IOWR('f', 16, Scan);
constexpr uint64_t ProtectMatching = 1, RequireWatched = 2, IsWritten = 2;
constexpr uint64_t WatchUnpopulated = 1 << 13, ResolveFaults = 1 << 15;
constexpr int UserModeOnly = 1;

/// These stay open for the life of the process.
struct Files {
  Files() {
    uffdio_api Wanted = {UFFD_API, WatchUnpopulated | ResolveFaults, 0};
    if (ioctl(Faults, UFFDIO_API, &Wanted) == 0)
      Pages = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  }

  // This mode needs no privilege, and there is no handler for it to restrict.
  const int Faults = int(syscall(SYS_userfaultfd, O_CLOEXEC | UserModeOnly));
  int Pages = -1;
};

const Files &files() {
  static const Files Opened;
  return Opened;
}

/// RDMA, io_uring and a direct read from a file each pin pages, which counts as
/// one write, and then write to them unseen.
bool mayWriteUnseen() {
  std::ifstream Status("/proc/self/status");
  int Descriptors = 0, Pinned = 1;
  for (std::string Word; Status >> Word;)
    if (Word == "FDSize:")
      Status >> Descriptors;
    else if (Word == "VmPin:" && Status >> Pinned)
      break;
  for (int File = 0; !Pinned && File < Descriptors; ++File)
    if (const int Flags = fcntl(File, F_GETFL);
        Flags >= 0 && Flags & O_DIRECT && (Flags & O_ACCMODE) != O_WRONLY)
      return true;
  return Pinned;
}

} // namespace

WriteWatch::WriteWatch(char *Start, size_t Bytes) : Start(Start), Bytes(Bytes) {
  uffdio_register Pages = {{uintptr_t(Start), Bytes}, UFFDIO_REGISTER_MODE_WP};
  Works =
      files().Pages >= 0 && ioctl(files().Faults, UFFDIO_REGISTER, &Pages) == 0;
}

std::vector<Span> WriteWatch::takeWritten() {
  // A kernel of its own for a span costs what this much of the bus does.
  constexpr size_t LeastGap = 256 << 10, MostSpans = 8;
  const uintptr_t Base = uintptr_t(Start), End = Base + Bytes;
  std::vector<Span> Written;
  for (uint64_t Next = Base; Works && Next < End;) {
    std::array<Region, 64> Found;
    Scan Asked{sizeof Asked, ProtectMatching | RequireWatched, Next, End};
    Asked.Regions = uintptr_t(Found.data());
    Asked.MostRegions = Found.size();
    Asked.Required = Asked.Returned = IsWritten;
    const int Count = ioctl(files().Pages, ScanPages, &Asked);
    Works = Count >= 0;
    for (int I = 0; I < Count; ++I) {
      const Span Run = {Found[I].Start - Base, Found[I].End - Base};
      if (Written.empty() || (Written.size() < MostSpans &&
                              Run.Begin > Written.back().End + LeastGap))
        Written.emplace_back();
      Written.back().add(Run);
    }
    Next = Asked.WalkEnd;
  }
  const bool IsAll = std::exchange(IsNew, false);
  if (Works && (IsAll || !Written.empty()))
    Works = !mayWriteUnseen();
  return Works && !IsAll ? Written : std::vector<Span>{{0, Bytes}};
}

} // namespace cuclid
