// The frame that the entry points of a library run in. Code anywhere in the
// library throws one of its statuses, which becomes the call's result.
#ifndef CUCLID_RUNTIME_LIBRARYAPI_H
#define CUCLID_RUNTIME_LIBRARYAPI_H

#include "Commands.h"

#include <library_types.h>

#include <new>

namespace cuclid {

template <class Status> struct Refusal {
  Status Code;
};

/// Fails quietly, as NVIDIA's library would.
template <class Status> void expect(bool Holds, Status Otherwise) {
  if (!Holds)
    throw Refusal<Status>{Otherwise};
}

/// Fails where NVIDIA's library would not have, and says why on stderr.
template <class Status>
[[noreturn]] void lack(Status Code, const std::string &Reason) {
  explainFailure(Reason);
  throw Refusal<Status>{Code};
}

/// Success is 0 in every library.
template <auto NoMemory, class Function>
decltype(NoMemory) libraryApi(const Function &Body) {
  try {
    Body();
    return {};
  } catch (const Refusal<decltype(NoMemory)> &Refused) {
    return Refused.Code;
  } catch (const std::bad_alloc &) {
    return NoMemory;
  }
}

/// What a library returns when the runtime fails it.
template <class Status> struct Failures {
  Status NoMemory, NoDouble, BadPointer, Other;

  void check(cudaError_t Code) const {
    expect(Code != cudaErrorMemoryAllocation, NoMemory);
    expect(Code != cudaErrorNoKernelImageForDevice, NoDouble);
    expect(Code != cudaErrorInvalidDevicePointer, BadPointer);
    expect(Code == cudaSuccess, Other);
  }
};

/// False with no device, and late in the exit, when the driver may be gone and
/// its objects are best left as they are.
inline bool hasRuntime() {
  int Devices = 0;
  return cudaGetDeviceCount(&Devices) == cudaSuccess;
}

/// Serves the libraries' GetProperty calls.
template <class Status>
void getVersionPart(libraryPropertyType Part, int *Value,
                    std::array<int, 3> Version, Status IfInvalid) {
  expect(Value && unsigned(Part) < Version.size(), IfInvalid);
  *Value = Version[Part];
}

} // namespace cuclid

#endif
