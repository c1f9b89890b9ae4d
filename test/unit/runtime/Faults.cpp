#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "Faults.h"

#include <atomic>
#include <dlfcn.h>
#include <tuple>

namespace cuclid::test {
namespace {

std::atomic<long> Live, LiveCode, CallsLeft;
std::atomic<cl_int> Injected;
std::atomic<Faults::Extent> Lasts;
std::atomic<const char *> Struck;

/// The status to fail this call with, or 0.
cl_int fault(const char *Name) {
  const cl_int Status = Injected;
  const long Left = Status ? CallsLeft-- : 1;
  if (Left == 0)
    Struck = Name;
  return Left == 0 || (Left < 0 && Lasts != Faults::Once) ? Status : 0;
}

template <class Object> std::atomic<long> &countOf(Object) {
  return std::is_same_v<Object, cl_program> || std::is_same_v<Object, cl_kernel>
             ? LiveCode
             : Live;
}

template <class... Args> auto last(Args... Arguments) {
  return std::get<sizeof...(Args) - 1>(std::tuple(Arguments...));
}

template <class Function, class... Args>
auto create(const char *Name, Function *Real, Args... Arguments) {
  decltype(Real(Arguments...)) Made = nullptr;
  if (cl_int Status = fault(Name); !Status)
    Made = Real(Arguments...);
  else if (cl_int *Result = last(Arguments...))
    *Result = Status;
  countOf(Made) += Made != nullptr;
  return Made;
}

template <class Function, class Object>
cl_int release(const char *, Function *Real, Object Released) {
  --countOf(Released);
  return Real(Released);
}

template <class Function, class... Args>
cl_int call(const char *Name, Function *Real, Args... Arguments) {
  cl_int Status = fault(Name);
  return Status ? Status : Real(Arguments...);
}

template <class Function, class... Args>
cl_int enqueue(const char *Name, Function *Real, Args... Arguments) {
  cl_int Status = call(Name, Real, Arguments...);
  Live += Status == CL_SUCCESS && last(Arguments...);
  return Status;
}

/// A device that fails has stopped using its memory.
template <class Function, class... Args>
cl_int wait(const char *Name, Function *Real, Args... Arguments) {
  cl_int Status = fault(Name);
  cl_int Own = Status && Lasts == Faults::Abruptly ? 0 : Real(Arguments...);
  return Status ? Status : Own;
}

template <size_t Index, class Result, class... Args>
std::tuple_element_t<Index, std::tuple<Args...>>
    parameterOf(Result (*)(Args...));
template <class Result, class... Args> Result resultOf(Result (*)(Args...));

} // namespace

Faults::Faults(long GoodCalls, cl_int Status, Extent How) {
  Struck = nullptr;
  CallsLeft = GoodCalls;
  Lasts = How;
  Injected = Status;
}

Faults::~Faults() { Injected = CL_SUCCESS; }

const char *Faults::struck() const { return Struck; }

long liveObjects() { return Live; }
long liveCode() { return LiveCode; }

// Lists of a function's first parameters, each as the macro spells it.
// clang-format off
#define FIRST_1(Each, Name) Each(Name, 0)
#define FIRST_2(Each, Name) FIRST_1(Each, Name), Each(Name, 1)
#define FIRST_3(Each, Name) FIRST_2(Each, Name), Each(Name, 2)
#define FIRST_4(Each, Name) FIRST_3(Each, Name), Each(Name, 3)
#define FIRST_5(Each, Name) FIRST_4(Each, Name), Each(Name, 4)
#define FIRST_6(Each, Name) FIRST_5(Each, Name), Each(Name, 5)
#define FIRST_7(Each, Name) FIRST_6(Each, Name), Each(Name, 6)
#define FIRST_9(Each, Name) FIRST_7(Each, Name), Each(Name, 7), Each(Name, 8)
#define FIRST_13(Each, Name) FIRST_9(Each, Name), Each(Name, 9), Each(Name, 10), Each(Name, 11), Each(Name, 12)
#define FIRST_14(Each, Name) FIRST_13(Each, Name), Each(Name, 13)
// clang-format on
#define PARAMETER(Name, Index) decltype(parameterOf<Index>(::Name)) A##Index
#define ARGUMENT(Name, Index) A##Index
#define INTERCEPT(Name, Count, How)                                            \
  extern "C" decltype(resultOf(::Name)) Name(FIRST_##Count(PARAMETER, Name)) { \
    static auto *Real =                                                        \
        reinterpret_cast<decltype(::Name) *>(dlsym(RTLD_NEXT, #Name));         \
    return How(#Name, Real, FIRST_##Count(ARGUMENT, Name));                    \
  }

INTERCEPT(clCreateBuffer, 5, create)
INTERCEPT(clCreateCommandQueue, 4, create)
INTERCEPT(clCreateContext, 6, create)
INTERCEPT(clCreateKernel, 3, create)
INTERCEPT(clCreateProgramWithBinary, 7, create)
INTERCEPT(clCreateProgramWithSource, 5, create)
INTERCEPT(clCreateSubBuffer, 5, create)
INTERCEPT(clCreateUserEvent, 2, create)
INTERCEPT(clReleaseCommandQueue, 1, release)
INTERCEPT(clReleaseContext, 1, release)
INTERCEPT(clReleaseEvent, 1, release)
INTERCEPT(clReleaseKernel, 1, release)
INTERCEPT(clReleaseMemObject, 1, release)
INTERCEPT(clReleaseProgram, 1, release)
INTERCEPT(clBuildProgram, 6, call)
INTERCEPT(clFlush, 1, call)
INTERCEPT(clGetEventInfo, 5, call)
INTERCEPT(clGetEventProfilingInfo, 5, call)
INTERCEPT(clSetKernelArg, 4, call)
INTERCEPT(clSetKernelArgSVMPointer, 3, call)
INTERCEPT(clEnqueueBarrierWithWaitList, 4, enqueue)
INTERCEPT(clEnqueueCopyBuffer, 9, enqueue)
INTERCEPT(clEnqueueCopyBufferRect, 13, enqueue)
INTERCEPT(clEnqueueFillBuffer, 9, enqueue)
INTERCEPT(clEnqueueMarkerWithWaitList, 4, enqueue)
INTERCEPT(clEnqueueNDRangeKernel, 9, enqueue)
INTERCEPT(clEnqueueReadBuffer, 9, enqueue)
INTERCEPT(clEnqueueReadBufferRect, 14, enqueue)
INTERCEPT(clEnqueueWriteBuffer, 9, enqueue)
INTERCEPT(clEnqueueWriteBufferRect, 14, enqueue)
INTERCEPT(clFinish, 1, wait)
INTERCEPT(clWaitForEvents, 2, wait)

} // namespace cuclid::test
