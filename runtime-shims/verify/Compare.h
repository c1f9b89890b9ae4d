// Compares the memory that the reference left with the device's.
#ifndef CUCLID_VERIFY_COMPARE_H
#define CUCLID_VERIFY_COMPARE_H

#include "Order.h"
#include "Settings.h"

namespace cuclid::verify {

/// The number that holds any of the \p Wanted bits of the byte at \p Offset, by
/// the store that wrote it or else by its declared type. None for padding.
std::optional<Cell> cellAt(const Memory &Global, const Buffer &In,
                           size_t Offset, uint8_t Wanted);

bool agree(const Cell &At, uint64_t Expected, uint64_t Actual,
           const Tolerance &Allowed);

struct Difference {
  uintptr_t address() const { return In->Range.Start + At.Offset; }

  const Buffer *In;
  Cell At;
  uint64_t Expected, Actual;
  /// The element is missing from a list; `Actual` is from one in its place.
  bool IsInList = false;
  double Scale = 0;  ///< The usual size of what the same store writes.
  double Spread = 0; ///< How far rounding has been seen to move it.
};

Finding describe(const Difference &Of);

/// To be made once the device has run.
class Comparison {
public:
  Comparison(PendingLaunch &Launch, Memory &Global, const Tolerance &Allowed,
             const OrderStudy &Orders)
      : Launch(Launch), Global(Global), Allowed(Allowed), Orders(Orders) {}

  /// The differences after the first \p Skipped, up to BatchSize of them. With
  /// \p IsSample, only in what the reference wrote without atomics.
  std::vector<Difference> find(size_t Skipped, bool IsSample);

  static constexpr size_t BatchSize = 1 << 18;

private:
  const char *onDevice(const Region &Range);
  void compare(Buffer &In, const char *Actual);
  void compareInPlace(Buffer &In, const char *Actual);
  bool matchPointers(const Buffer &In, const Cell &At, uintptr_t Expected,
                     uintptr_t Actual);
  void add(const Difference &Added);
  void measureScales();

  PendingLaunch &Launch;
  Memory &Global;
  const Tolerance &Allowed;
  const OrderStudy &Orders;
  bool IsSample = false;
  size_t ToSkip = 0;
  std::vector<Difference> Found;
  std::vector<char> ReadBack;
  /// Where the device has put each block that the reference allocated.
  std::map<const Buffer *, uintptr_t> Twins;
  std::set<uintptr_t> TakenBlocks;
  std::deque<Buffer *> UncomparedTwins;
};

/// Fills the unused bytes around each allocation, to see whether the device
/// writes there.
class Guards {
public:
  explicit Guards(const Memory &Global);
  Guards(const Guards &) = delete;
  Guards &operator=(const Guards &) = delete;
  ~Guards();

  std::optional<Finding> check() const;

private:
  struct Guard {
    const Buffer *Of;
    char *Start;
    std::string Saved;
  };
  std::vector<Guard> All;
};

} // namespace cuclid::verify

#endif
