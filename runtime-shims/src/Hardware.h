// Finding the machine's OpenCL devices, and choosing those that a program sees.
#ifndef CUCLID_RUNTIME_HARDWARE_H
#define CUCLID_RUNTIME_HARDWARE_H

#include "OpenCL.h"
#include "Quirks.h"

#include <cuclid/module.h>

#include <array>
#include <pthread.h>
#include <vector>

namespace cuclid {

/// Where a device's memory, and so its addresses, come from.
enum class MemoryModel {
  Host,    ///< The device is the CPU, and takes any pointer.
  Svm,     ///< Shared virtual memory.
  Buffers, ///< Plain buffers, whose addresses a kernel reads back.
};

/// The facts about one OpenCL device.
struct Hardware {
  cl_device_id Id;
  std::string Name, Platform, Driver;
  Workarounds Needs;
  bool IsGpu, IsCpu, HasDouble, RoundsDivision;
  MemoryModel Memory;
  bool
      SharesHostMemory; ///< Kernels can use pinned and managed memory in place.
  unsigned Capability = 0; ///< On NVIDIA: 90 for compute capability 9.0.
  unsigned ComputeUnits;
  size_t GlobalBytes;
  size_t LocalBytes;       ///< The most that a group can have.
  size_t QuotedLocalBytes; ///< What the driver admits to.
  size_t MaxGroupSize;
  std::array<size_t, 3> MaxGroupShape;

  bool has(Quirk Which) const { return (Needs.Quirks & Which) != 0; }
  Target defaultTarget() const {
    if (has(TakesPtx))
      return Target::Native;
    return IsCpu ? Target::Cpu : Target::Portable;
  }
  template <class T> T get(cl_device_info What) const {
    return query<T>(clGetDeviceInfo, Id, What);
  }
};

/// If \p UpToGpu, stops after the first platform with one: starting a CPU's
/// driver takes milliseconds.
std::vector<Hardware> findHardware(bool UpToGpu);

/// The devices that CUDA's ordinals stand for, given the values of
/// CUCLID_DEVICE and CUDA_VISIBLE_DEVICES (null if not set).
std::vector<const Hardware *> chooseHardware(const std::vector<Hardware> &All,
                                             const char *Wanted,
                                             const char *Visible);

/// Gives the threads that start during its life room for the private memory of
/// a whole block, which CPU drivers keep on their workers' stacks.
class LargeThreadStacks {
public:
  LargeThreadStacks();
  LargeThreadStacks(const LargeThreadStacks &) = delete;
  LargeThreadStacks &operator=(const LargeThreadStacks &) = delete;
  ~LargeThreadStacks();

private:
  pthread_attr_t Defaults;
  size_t UsualSize = 0;
};

} // namespace cuclid

#endif
