// Ownership, error checks and queries for OpenCL's C API.
#ifndef CUCLID_RUNTIME_OPENCL_H
#define CUCLID_RUNTIME_OPENCL_H

#include "Error.h"

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <cuclid/opencl.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <type_traits>

namespace cuclid {

struct Release {
  void operator()(cl_context Object) const { clReleaseContext(Object); }
  void operator()(cl_command_queue Object) const {
    clReleaseCommandQueue(Object);
  }
  void operator()(cl_mem Object) const { clReleaseMemObject(Object); }
  void operator()(cl_program Object) const { clReleaseProgram(Object); }
  void operator()(cl_kernel Object) const { clReleaseKernel(Object); }
  void operator()(cl_event Object) const { clReleaseEvent(Object); }
};

template <class T>
using Owned = std::unique_ptr<std::remove_pointer_t<T>, Release>;

/// A point in a queue, which several parties may wait for.
using Marker = std::shared_ptr<std::remove_pointer_t<cl_event>>;

/// \p Action completes "cannot ...".
[[noreturn]] void failInDriver(cl_int Status, const char *Action);

inline void check(cl_int Status, const char *Action) {
  if (Status != CL_SUCCESS)
    failInDriver(Status, Action);
}

/// Calls one of the clCreate functions, whose last parameter is the status.
template <class Function, class... Args>
auto create(const char *Action, Function Create, Args... Arguments) {
  cl_int Status = CL_SUCCESS;
  auto *Object = Create(Arguments..., &Status);
  check(Status, Action);
  return Owned<decltype(Object)>(Object);
}

/// Calls one of the clGet...Info functions. What a driver does not know is 0.
template <class T, class Function, class... Args>
T query(Function Get, Args... Arguments) {
  T Value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle.
  Get(Arguments..., sizeof(T), &Value, nullptr);
  return Value;
}

template <class Function, class... Args>
std::string queryText(Function Get, Args... Arguments) {
  size_t Size = 0;
  Get(Arguments..., 0, nullptr, &Size);
  std::string Text(Size + 1, '\0');
  Get(Arguments..., Size, Text.data(), nullptr);
  Text.resize(Text.find('\0'));
  return Text;
}

/// Passes each by value, in order. Returns the driver's status.
template <class... Values>
cl_int setArguments(cl_kernel Kernel, const Values &...Each) {
  cl_uint Position = 0;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a value may be an address.
  return std::min({clSetKernelArg(Kernel, Position++, sizeof Each, &Each)...});
}

/// CL_COMPLETE, a greater value until then, or a negative one after a fault.
inline cl_int statusOf(const Marker &Point) {
  cl_int Status = CL_COMPLETE;
  cl_int Asked = clGetEventInfo(Point.get(), CL_EVENT_COMMAND_EXECUTION_STATUS,
                                sizeof Status, &Status, nullptr);
  return Asked == CL_SUCCESS ? Status : Asked;
}

/// Of a finished command on a queue with timestamps.
inline std::chrono::nanoseconds durationOf(const Marker &Command) {
  auto At = [&](cl_profiling_info Point) {
    return query<cl_ulong>(clGetEventProfilingInfo, Command.get(), Point);
  };
  return std::chrono::nanoseconds(At(CL_PROFILING_COMMAND_END) -
                                  At(CL_PROFILING_COMMAND_START));
}

inline cl_int await(const Marker &Point) {
  cl_event Raw = Point.get();
  return clWaitForEvents(1, &Raw);
}

} // namespace cuclid

#endif
