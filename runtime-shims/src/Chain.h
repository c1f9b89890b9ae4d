// NVIDIA's driver takes longer over a launch than CUDA does, and either takes
// longer than a small kernel runs. So a long run of such launches of one kernel
// becomes a list, which a looping copy of that kernel works through, with a
// barrier between one launch and the next. See device/chain.ptx.
#ifndef CUCLID_RUNTIME_CHAIN_H
#define CUCLID_RUNTIME_CHAIN_H

#include "Memory.h"
#include "Program.h"

#include <cuclid/module.h>

#include <vector>

namespace cuclid {

struct BuiltKernel;
struct Launch;
struct LoadedKernel;
class Stream;

/// Where a launch's arguments lie in an item of the list.
struct ChainLayout {
  static constexpr size_t ListBytes = 4064, MostItemBytes = 512;

  explicit ChainLayout(List<Arg> Args);

  std::vector<size_t> Offsets;
  size_t ItemBytes;
};

/// The looping copy of a kernel.
class Looper : public std::enable_shared_from_this<Looper> {
public:
  /// Null if launches of \p General cannot be chained.
  static std::shared_ptr<Looper> of(LoadedKernel &Loaded,
                                    const BuiltKernel &General);
  Looper(LoadedKernel &Loaded, const BuiltKernel &General);

  /// For a launch that would gain by it. Null until enough of those have repaid
  /// its build, in this run or an earlier one.
  cl_kernel handle();

  LoadedKernel &Loaded;
  const BuiltKernel &General;
  const ChainLayout Layout;

private:
  Recipe recipe() const;

  Owned<cl_kernel> Handle;
  uint64_t Wanted = 0;
};

/// A stream's latest run of launches, and those of them that it has put off.
class Chain {
public:
  /// Takes on \p Item, if it is worth it. \p IsNext says that the stream's last
  /// command was the launch before, and is not known to be done.
  bool add(Stream &In, const Launch &Item, Looper &Kernel, bool IsNext);
  bool isEmpty() const { return !Used; }
  /// Leaves it empty.
  cl_int enqueue(Device &On, cl_command_queue Queue);

private:
  bool outrunsDriver(Stream &In);
  bool append(Device &On, const Launch &Item, Looper &Kernel);

  const Looper *RunOf = nullptr;
  dim3 Block;
  uint64_t Length = 0, NextProbe = 0;
  Marker Probe;
  bool IsWorthIt = false;

  cl_kernel Handle = nullptr;
  std::array<char, ChainLayout::ListBytes> Items;
  cl_uint Used = 0, Count = 0, MostBlocks = 0;
};

/// What the blocks of a device's chains meet at. One chain runs at a time.
struct ChainCounter {
  std::shared_ptr<Allocation> Memory;
  cl_uint Value = 0; ///< Once all that is enqueued is done.
};

} // namespace cuclid

#endif
