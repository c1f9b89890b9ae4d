// nvcc's traits of extended lambdas have one answer for the translator and for the host compiler.
// RUN: cuclid-nvcc --extended-lambda -c %s -o %t.o

template <class F> __global__ void apply(F f) { f(); }

template <bool Device, bool Typed, bool Both, class F> void expect(F f) {
  static_assert(__nv_is_extended_device_lambda_closure_type(F) == Device);
  static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(F) == Typed);
  static_assert(__nv_is_extended_host_device_lambda_closure_type(F) == Both);
  apply<<<1, 1>>>(f);
}

struct Functor {
  __device__ void operator()() const {}
};

int main() {
  expect<true, false, false>([] __device__() { return 1; });
  expect<true, true, false>([] __device__() -> float { return 1; });
  expect<false, false, true>([] __host__ __device__() { return 1; });
  expect<false, false, false>(Functor());
  auto plain = [] {};
  static_assert(!__nv_is_extended_host_device_lambda_closure_type(decltype(plain)));
}
