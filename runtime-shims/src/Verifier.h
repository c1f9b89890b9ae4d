// All that the runtime and the verifier know of each other. The verifier is a
// library of its own, in ../verify, which only a program built with --verify
// loads. It is always called under the runtime's lock.
#ifndef CUCLID_RUNTIME_VERIFIER_H
#define CUCLID_RUNTIME_VERIFIER_H

#include <cuclid/module.h>
#include <vector_types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuclid::verify {

/// A range of device addresses.
struct Region {
  uintptr_t Start = 0;
  size_t Size = 0;
  bool IsAddressable = false; ///< The host can use it in place.
  size_t Slack = 0;           ///< Unused, addressable bytes on either side.

  bool holds(uintptr_t Address) const { return Address - Start < Size; }
};

/// One call of printf, as formatRecord takes it.
struct PrintCall {
  std::string Strings;
  std::vector<uint64_t> Args;
};

struct DeviceRun {
  bool HasStarted = false;
  std::string Error; ///< Empty if it ran to its end.
  std::vector<PrintCall> Printed;
};

/// A launch that the program has asked for, and the memory around it.
class PendingLaunch {
public:
  virtual ~PendingLaunch() = default;

  /// Starts the kernel, as if there were no verifier.
  virtual void start() = 0;
  /// Waits for all earlier work. What follows may be called only after this.
  virtual void settle() = 0;
  /// Runs the kernel to its end.
  virtual DeviceRun run() = 0;

  virtual std::optional<Region> allocationAt(uintptr_t Address) const = 0;
  /// An allocation that held \p Address until lately.
  virtual std::optional<Region> freedAt(uintptr_t Address) const = 0;
  /// The memory behind device malloc; empty until a kernel has used it.
  virtual Region heap() const = 0;
  /// The blocks in it that are in use, by address.
  virtual std::vector<Region> heapBlocks() const = 0;
  virtual uintptr_t variable(unsigned Index) = 0;
  virtual void read(uintptr_t From, void *To, size_t Bytes) const = 0;
  virtual void write(uintptr_t To, const void *From, size_t Bytes) = 0;

  /// As it was registered, and as it is after any edits.
  const Module *Registered = nullptr, *Owner = nullptr;
  const Kernel *Code = nullptr;
  dim3 Grid, Block;
  size_t SharedBytes = 0, HeapBytes = 0;
  bool IsCooperative = false;
  /// The bytes of each argument; none for those that no target reads.
  std::vector<std::string_view> Arguments;
  const char *File = nullptr; ///< Of the launch, if that is known.
  unsigned Line = 0;
  std::string_view DeviceName;
};

class Verifier {
public:
  virtual ~Verifier() = default;
  /// \p Reference is what lib/Verify made of the module's source.
  virtual void add(const Module &Code, std::string_view Reference) = 0;
  virtual void remove(const Module &Code) = 0;
  virtual void launch(PendingLaunch &Pending) = 0;
};

/// The library's entry point. Its name changes with the types above.
extern "C" __attribute__((visibility("default"))) Verifier *cuclid_verifier_1();

} // namespace cuclid::verify

#endif
