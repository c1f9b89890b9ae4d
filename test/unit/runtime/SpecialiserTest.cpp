#include "../../../runtime-shims/src/Runtime.h"
#include "Support.h"

#include <filesystem>

namespace cuclid::test {
namespace {

using namespace std::chrono_literals;

/// Has a kernel that reports its argument, and whether it was specialised.
class Specialising : public testing::Test {
protected:
  void SetUp() override {
    std::string Folder = testing::TempDir() + "cuclid-XXXXXX";
    Cache = mkdtemp(Folder.data());
    // Drivers have found their own caches by then.
    ASSERT_OK(cudaFree(nullptr));
    setenv("XDG_CACHE_HOME", Cache.c_str(), 1);
    restart();
  }
  void TearDown() override {
    Probe.reset();
    std::filesystem::remove_all(Cache);
  }

  /// Leaves only what is on disk, as a new process would.
  void restart() {
    Probe.reset();
    Probe.emplace(R"(
      __kernel void k(__global int *out, __global int *other, int n) {
      #ifdef CUCLID_BLOCK_SHAPE
        out[1] = 1;
      #else
        out[1] = 0;
      #endif
        out[0] = n;
      })",
                  std::vector{pointer(0), pointer(1), value(2)});
    for (Entry &Each : Probe->Entries) {
      Each.Traits = Entry::Specialises | Entry::Restricts;
      Each.Fixable = 1 << 2;
    }
  }

  /// Returns whether a specialised kernel ran.
  bool launch(int Value, unsigned Threads = 1, bool Aliases = false) {
    EXPECT_OK((*Probe)({1, Threads}, Out.Data, Aliases ? Out.Data : Other.Data,
                       Value));
    const std::vector<int> Seen = Out.read();
    EXPECT_EQ(Seen[0], Value);
    return Seen[1];
  }

  /// As if the host had waited long for the last launch.
  static void heat() {
    EXPECT_OK(api([] { currentDevice().Waits.charge(10s); }));
    EXPECT_OK(api([] { awaitBuilds(); }));
  }

  unsigned specialLaunches(unsigned Count, int Value, unsigned Threads = 1,
                           bool Aliases = false) {
    unsigned Special = 0;
    while (Count--)
      Special += launch(Value, Threads, Aliases);
    return Special;
  }

  std::string Cache;
  std::optional<TestKernel> Probe;
  DeviceArray<int> Out{2}, Other;
};

TEST_F(Specialising, WaitsForAKernelToBeHot) {
  EXPECT_EQ(specialLaunches(4, 7), 0U);
  heat();
  EXPECT_EQ(specialLaunches(6, 7), 3U);
}

TEST_F(Specialising, ChecksEachAssumption) {
  specialLaunches(2, 7);
  heat();
  EXPECT_EQ(specialLaunches(2, 8), 0U);
  EXPECT_EQ(specialLaunches(2, 7, 2), 0U);
  EXPECT_EQ(specialLaunches(2, 7, 1, /*Aliases=*/true), 0U);
  EXPECT_EQ(specialLaunches(2, 7), 1U);
}

TEST_F(Specialising, LeavesOutWhatChanges) {
  for (int Value = 0; Value < 4; ++Value)
    launch(Value);
  heat();
  EXPECT_EQ(specialLaunches(2, 100), 1U);
}

TEST_F(Specialising, BuildsOnlyAFew) {
  for (int Value = 0; Value < 6; ++Value) {
    specialLaunches(64, Value);
    heat();
    EXPECT_EQ(specialLaunches(2, Value), Value < 4 ? 1U : 0U);
  }
}

TEST_F(Specialising, ResumesATrialInALaterRun) {
  specialLaunches(2, 7);
  heat();
  EXPECT_FALSE(launch(7));
  restart();
  EXPECT_EQ(specialLaunches(2, 7), 2U);
}

TEST_F(Specialising, StartsAfreshFromADamagedCache) {
  specialLaunches(2, 7);
  heat();
  for (const auto &File :
       std::filesystem::directory_iterator(Cache + "/cuclid/kernels"))
    std::filesystem::resize_file(File, File.file_size() - 2);
  restart();
  EXPECT_EQ(specialLaunches(4, 7), 0U);
}

TEST_F(Specialising, NeedsNoCache) {
  setenv("XDG_CACHE_HOME", "/proc/unwritable", 1);
  specialLaunches(2, 7);
  heat();
  EXPECT_EQ(specialLaunches(2, 7), 1U);
}

TEST(Trial, KeepsOnlyWhatWinsMostPairs) {
  Trial Contest;
  // General, special; special, general; general, special.
  Contest.Times = {9, 8, 8, 9, 7, 20};
  EXPECT_TRUE(Contest.picksSpecial());
  Contest.Times = {30, 8, 9, 9, 7, 8};
  EXPECT_FALSE(Contest.picksSpecial());
  EXPECT_FALSE(Contest.wantsLaunch());
}

TEST(Trial, WeighsItsGainAgainstALaunch) {
  Trial Contest;
  Contest.Times = {9000, 8000};
  EXPECT_FALSE(Contest.savesLittle());
  Contest.Times = {9000, 8000, 8000, 50000, 9500, 8000};
  EXPECT_TRUE(Contest.savesLittle());
  Contest.Times = {30000, 8000, 8000, 30000, 30000, 90000};
  EXPECT_FALSE(Contest.savesLittle());
}

TEST(Assumptions, EditAKernelOnItsOwnLines) {
  const Arg Args[] = {pointer(0), value(1), value(2),
                      hidden(ArgKind::Variable)};
  const Entry Code = {Target::Native, Target::Native, "k", Args};
  Assumptions Assumed;
  Assumed.set(Assumptions::Apart, 1);
  Assumed.set(1, 12);
  EXPECT_EQ(
      Assumed.appliedTo(
          R"(__kernel void k(__global int (*rows)[N], const int n, int m, __global char *restrict t) {
#pragma OPENCL FP_CONTRACT OFF
  use();
})",
          Code, {{3, "\1\2"}}),
      R"(__global const uint cuclid_table_t[] __attribute__((aligned(256))) = {513u,}; __kernel void k(__global int (* restrict rows)[N], const int cuclid_given_n, int m, __global char *restrict cuclid_given_t) {
#pragma OPENCL FP_CONTRACT OFF
  const int n = 12UL; __global char * restrict t = (__global void *)cuclid_table_t; use();
})");
}

} // namespace
} // namespace cuclid::test
