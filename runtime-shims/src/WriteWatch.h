// Tells which pages the host has written. Linux 6.7 keeps that record by
// itself, so the program takes no signal, and its system calls work as ever.
#ifndef CUCLID_RUNTIME_WRITEWATCH_H
#define CUCLID_RUNTIME_WRITEWATCH_H

#include <algorithm>
#include <cstddef>
#include <vector>

namespace cuclid {

/// Some bytes of an allocation.
struct Span {
  size_t Begin = 0, End = 0;

  size_t size() const { return End - Begin; }
  bool holds(Span Other) const {
    return Begin <= Other.Begin && Other.End <= End;
  }
  /// Grows to hold \p Other too.
  void add(Span Other) {
    *this = size()
                ? Span{std::min(Begin, Other.Begin), std::max(End, Other.End)}
                : Other;
  }
};

class WriteWatch {
public:
  /// Watches these whole pages, until they are unmapped.
  WriteWatch(char *Start, size_t Bytes);

  /// False if the system lacks the means, or a disk or network card may write
  /// to them.
  bool works() const { return Works; }
  /// A few spans that hold all that was written since the last call. The first
  /// time, or unless it works, that is everything.
  std::vector<Span> takeWritten();

private:
  char *Start;
  size_t Bytes;
  bool Works, IsNew = true;
};

} // namespace cuclid

#endif
