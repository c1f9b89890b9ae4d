#include "Support.h"

namespace cuclid::test {
namespace {

class Setup : public testing::Environment {
  void SetUp() override {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    setenv("POCL_DEVICES", "pthread pthread", /*replace=*/0);
  }
};

const testing::Environment *const Installed =
    testing::AddGlobalTestEnvironment(new Setup);

std::vector<Binding> with(std::vector<Binding> Bindings, Binding Another) {
  Bindings.push_back(Another);
  return Bindings;
}

} // namespace

TestKernel::TestKernel(const std::string &Source, std::vector<Arg> Arguments,
                       List<Variable> Variables, std::vector<Binding> Twins)
    : Text("#include \"cuclid.cl\"\n" + Source), Args(std::move(Arguments)),
      Entries{{Target::Portable, Target::Portable, "k", listOf(Args), 0},
              {Target::Native, Target::Portable, "k", listOf(Args), 0}},
      Code{{"k", "k", 0, 0, false, listOf(Entries)}},
      Unit{"test.cu", {Text.c_str()}, false, Code, Variables, 750},
      Bindings(with(std::move(Twins), {this, "k"})),
      Registered(&Unit, listOf(Bindings)) {}

const TestKernel &appendDigit() {
  static const TestKernel Shared(R"(
    __kernel void k(__global int *v, int digit) {
      v[get_global_id(0)] = v[get_global_id(0)] * 10 + digit;
    })",
                                 {pointer(0), value(1)});
  return Shared;
}

Gate::Gate(cudaStream_t Stream) {
  auto Wait = [](void *Erased) {
    auto &Self = *static_cast<Gate *>(Erased);
    while (!Self.IsOpen)
      std::this_thread::yield();
    Self.IsPassed = true;
  };
  EXPECT_OK(cudaLaunchHostFunc(Stream, Wait, this));
}

Gate::~Gate() {
  open();
  while (!IsPassed)
    std::this_thread::yield();
}

cudaDeviceProp properties() {
  cudaDeviceProp Prop{};
  EXPECT_OK(cudaGetDeviceProperties(&Prop, 0));
  return Prop;
}

} // namespace cuclid::test

// PoCL's compiler leaks on every build.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char *__lsan_default_suppressions() {
  return "leak:libpocl\nleak:libLLVM\n";
}
