// Even a cached program takes milliseconds to load, and a run mostly needs what
// the last run of its executable did. So those are loaded in the background,
// from when the device opens, while the program prepares its data.
#ifndef CUCLID_RUNTIME_PRELOADER_H
#define CUCLID_RUNTIME_PRELOADER_H

#include "OpenCL.h"

#include <map>
#include <mutex>
#include <vector>

namespace cuclid {

class Device;

/// Needs no lock but its own.
class Preloader {
public:
  void start(const Device &For);
  /// The cached program with this key of Program.h, or null. Either way, the
  /// next run is to load it.
  Owned<cl_program> take(const Device &For, const std::string &Key);
  void save();

private:
  struct Slot {
    std::once_flag Loading;
    Owned<cl_program> Program;
  };
  /// NVIDIA's driver loads a kernel's code with the first handle to it.
  void holdKernel(cl_program Program);

  std::mutex Lock;
  std::map<std::string, std::shared_ptr<Slot>> Slots;
  std::vector<Owned<cl_kernel>> Handles; ///< For the background thread alone.
  /// Two lists have a key on each line, and the cache has the first under this.
  std::string ListKey, Saved, Used;
};

} // namespace cuclid

#endif
