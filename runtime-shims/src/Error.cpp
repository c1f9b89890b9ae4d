#include "Error.h"

#include "Runtime.h"

#include <cstdio>

namespace cuclid {

void report(const std::string &Message) {
  std::fprintf(stderr, "cuclid: %s\n", Message.c_str());
}

void explain(const std::string &Reason) {
  if (!thisThread().IsQuiet && runtime().Reported.insert(Reason).second)
    report("error: " + Reason);
}

void fail(cudaError_t Code, const std::string &Reason) {
  explain(Reason);
  fail(Code);
}

void failInDriver(cl_int Status, const char *Action) {
  if (Status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
      Status == CL_OUT_OF_HOST_MEMORY || Status == CL_INVALID_BUFFER_SIZE)
    fail(cudaErrorMemoryAllocation,
         std::string("cannot ") + Action +
             ": the OpenCL driver has too little memory");
  fail(cudaErrorUnknown, std::string("cannot ") + Action +
                             ": the OpenCL driver returned error " +
                             std::to_string(Status));
}

} // namespace cuclid

namespace {

struct ErrorRow {
  cudaError_t Code;
  const char *Name, *Text;
};

ErrorRow describe(cudaError_t Code) {
  static constexpr ErrorRow Rows[] = {
#define CUCLID_ERROR(Name, Value, Text) {Name, #Name, Text},
#include <cuclid/errors.def>
  };
  for (const ErrorRow &Row : Rows)
    if (Row.Code == Code)
      return Row;
  return {Code, "unrecognized error code", "unrecognized error code"};
}

} // namespace

const char *cudaGetErrorName(cudaError_t Code) { return describe(Code).Name; }
const char *cudaGetErrorString(cudaError_t Code) { return describe(Code).Text; }

cudaError_t cudaPeekAtLastError() {
  cuclid::ThreadState &Thread = cuclid::thisThread();
  if (Thread.LastError || !Thread.Current)
    return Thread.LastError;
  return Thread.Current->Fault;
}

cudaError_t cudaGetLastError() {
  cudaError_t Code = cudaPeekAtLastError();
  cuclid::thisThread().LastError = cudaSuccess;
  return Code;
}
