// nvcc's questions about extended lambdas, which libcu++ asks.
#ifndef CUCLID_DEVICE_LAMBDAS_H
#define CUCLID_DEVICE_LAMBDAS_H

namespace cuclid {

enum LambdaKind { NotExtended, DeviceOnly, DeviceWithResult, HostAndDevice };

/// The translator fills in `Kind` for a closure, and cuclid/host.h does for the
/// class that stands for one on the host.
template <class Closure> struct __kind_of_lambda {
  enum : unsigned { Kind = NotExtended };
};

template <class Closure> constexpr bool isLambdaOfKind(LambdaKind Wanted) {
  return __kind_of_lambda<Closure>::Kind == unsigned(Wanted);
}

} // namespace cuclid

#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  ::cuclid::isLambdaOfKind<__VA_ARGS__>(::cuclid::HostAndDevice)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  ::cuclid::isLambdaOfKind<__VA_ARGS__>(::cuclid::DeviceWithResult)
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  (::cuclid::isLambdaOfKind<__VA_ARGS__>(::cuclid::DeviceOnly) ||              \
   __nv_is_extended_device_lambda_with_preserved_return_type(__VA_ARGS__))

#endif
