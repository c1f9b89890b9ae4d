#include "../../../runtime-shims/src/ManagedGuard.h"

#include <gtest/gtest.h>

#include <atomic>
#include <optional>
#include <sys/mman.h>
#include <thread>

namespace cuclid {
namespace {

using namespace std::chrono_literals;

iovec newPage(int Access = PROT_READ | PROT_WRITE) {
  constexpr size_t Bytes = 4096;
  return {mmap(nullptr, Bytes, Access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
          Bytes};
}

void touch(const iovec &Page) {
  *static_cast<volatile int *>(Page.iov_base) = 7;
}

TEST(ManagedGuard, HoldsAThreadUntilTheLastGuardGoes) {
  std::vector Pages = {newPage()};
  std::optional<ManagedGuard> First, Second;
  First.emplace(Pages, "a.cu:1");
  Second.emplace(Pages, "a.cu:2");
  std::atomic<bool> IsThrough{false};
  std::thread Host([&] {
    touch(Pages[0]);
    IsThrough = true;
  });
  First.reset();
  std::this_thread::sleep_for(20ms);
  EXPECT_FALSE(IsThrough);
  Second.reset();
  Host.join();
  EXPECT_EQ(*static_cast<int *>(Pages[0].iov_base), 7);
}

TEST(ManagedGuardDeathTest, NamesAKernelThatNeverEnds) {
  std::vector Pages = {newPage()};
  EXPECT_DEATH(
      {
        ManagedGuard Guard(Pages, "spin.cu:12", 10ms);
        touch(Pages[0]);
      },
      "error: spin.cu:12: this kernel has system-wide atomics");
}

TEST(ManagedGuardDeathTest, LeavesOtherFaultsFatal) {
  {
    ManagedGuard Guard({newPage()}, "a.cu:1");
  }
  EXPECT_DEATH(touch(newPage(PROT_NONE)), "");
}

} // namespace
} // namespace cuclid
