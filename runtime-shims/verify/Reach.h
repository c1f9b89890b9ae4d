// What a launch can reach: all that its arguments and variables lead to.
#ifndef CUCLID_VERIFY_REACH_H
#define CUCLID_VERIFY_REACH_H

#include "Memory.h"

namespace cuclid::verify {

/// The address of a variable that the device does not have.
constexpr Region NoVariable = {0x0b00000000000000, size_t(1) << 40};

class Reach {
public:
  /// Tells the reference where the kernel's variables are, and follows every
  /// pointer. That takes each buffer's snapshot, and gives it names and types.
  Reach(PendingLaunch &Launch, const Image &Code, const KernelImage &Kernel,
        Memory &Global);

  /// For KernelImage::Entry.
  std::vector<const void *> Arguments;

private:
  void addArgument(size_t Index, const Declaration &Parameter);
  void addVariable(size_t Index);
  void addView(uintptr_t Address, View Seen);
  void follow(const Type &Of, const char *Bytes, std::string &Name);

  PendingLaunch &Launch;
  const Image &Code;
  Memory &Global;
  std::deque<std::vector<char>> Values;
  std::string Origin;
  std::deque<std::pair<Buffer *, View>> Unread;
};

/// Compares the first value of each of the kernel's variables in the
/// translator's table with the reference's.
std::optional<Finding> compareInitialValues(const Module &Translated,
                                            const Image &Code,
                                            const KernelImage &Kernel);

} // namespace cuclid::verify

#endif
