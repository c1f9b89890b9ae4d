// How an API call fails. Code anywhere in the runtime throws a Failure, and
// api() turns it into the call's result.
#ifndef CUCLID_RUNTIME_ERROR_H
#define CUCLID_RUNTIME_ERROR_H

#include <cuda_runtime_api.h>

#include <string>

namespace cuclid {

struct Failure {
  cudaError_t Code;
};

/// Fails quietly, as CUDA would.
[[noreturn]] inline void fail(cudaError_t Code) { throw Failure{Code}; }

/// Fails where CUDA would not have. Many programs ignore error codes, so the
/// reason goes to stderr, once.
[[noreturn]] void fail(cudaError_t Code, const std::string &Reason);

inline void require(bool Holds, cudaError_t Code = cudaErrorInvalidValue) {
  if (!Holds)
    fail(Code);
}

/// What a pointer parameter of the API points to.
template <class T> T &deref(T *Parameter) {
  require(Parameter != nullptr);
  return *Parameter;
}

/// Writes a line on stderr.
void report(const std::string &Message);
/// Reports an error, unless it has been already.
void explain(const std::string &Reason);

} // namespace cuclid

#endif
