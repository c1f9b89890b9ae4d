#include "Support.h"

#include "../../../runtime-shims/src/Hardware.h"
#include "../../../runtime-shims/src/Program.h"
#include "../../../runtime-shims/src/ProgramCache.h"
#include "../../../runtime-shims/src/Ptx.h"

#include <filesystem>

namespace cuclid::test {
namespace {

std::string chosen(const char *Wanted, const char *Visible = nullptr) {
  std::vector<Hardware> All = {{nullptr, "Xeon", "PoCL", "", {}, false, true},
                               {nullptr, "Arc 770", "Intel", "", {}, true},
                               {nullptr, "Arc 380", "Intel", "", {}, true}};
  std::string Indices;
  for (const Hardware *Each : chooseHardware(All, Wanted, Visible))
    Indices += std::to_string(Each - All.data());
  return Indices;
}

TEST(Devices, AreChosenByIndexOrName) {
  EXPECT_EQ(chosen(nullptr), "12");
  EXPECT_EQ(chosen("0"), "0");
  EXPECT_EQ(chosen("2,pocl"), "20");
  EXPECT_EQ(chosen("ARC"), "12");
  EXPECT_EQ(chosen("380"), "2");
  EXPECT_EQ(chosen("3"), "");
  EXPECT_EQ(chosen("0,radeon"), "");
}

TEST(Devices, AreNarrowedAsCudaWould) {
  EXPECT_EQ(chosen(nullptr, "1,0"), "21");
  EXPECT_EQ(chosen(nullptr, "1,-1,0"), "2");
  EXPECT_EQ(chosen(nullptr, ""), "");
}

TEST(Devices, SayWhatToDoWhenThereIsNone) {
  auto Count = [] {
    unsetenv("OCL_ICD_FILENAMES");
    int Devices = -1;
    EXPECT_EQ(cudaGetDeviceCount(&Devices), cudaErrorNoDevice);
    EXPECT_EQ(Devices, 0);
  };
  EXPECT_WITH_ENVIRONMENT("CUCLID_DEVICE", "abacus", Count,
                          "'abacus', which matches no device.*\n  0: ");
  EXPECT_WITH_ENVIRONMENT("OCL_ICD_VENDORS", "/nonexistent", Count,
                          "no OpenCL device was found; install");
}

TEST(Devices, AttributesAgreeWithProperties) {
  int Value = 0;
  ASSERT_OK(cudaDeviceGetAttribute(&Value, cudaDevAttrMultiProcessorCount, 0));
  EXPECT_EQ(Value, properties().multiProcessorCount);
  EXPECT_EQ(cudaDeviceGetAttribute(&Value, cudaDevAttrWarpSize, -1),
            cudaErrorInvalidDevice);
  EXPECT_EQ(properties().major, 7);
  TestKernel Newer("", {});
  Newer.Unit.Arch = 800;
  EXPECT_EQ(properties().major, 8);
}

TEST(Programs, HelpersAreInlinedAndLinesKept) {
  std::string Text = expandHelpers(
      "a \"b\".cu",
      "\xef\xbb\xbf#include \"address.cl\"\r\n#include \"own.cl\"");
  EXPECT_THAT(Text, HasSubstr("cuclid_read_address"));
  EXPECT_THAT(Text,
              testing::EndsWith("#line 2 \"a _b_.cu\"\n#include \"own.cl\"\n"));
}

TEST(Programs, TheCacheIsBoundedAndSurvivesDamage) {
  namespace fs = std::filesystem;
  std::string Folder = testing::TempDir() + "cuclid-cache-XXXXXX";
  ASSERT_NE(mkdtemp(Folder.data()), nullptr);
  ProgramCache Cache(Folder, 1500);
  std::string Binary(1000, '\0');
  Cache.store("old", Binary);
  EXPECT_EQ(Cache.load("old"), Binary);
  fs::last_write_time(*fs::directory_iterator(Folder),
                      fs::file_time_type::clock::now() - std::chrono::hours(1));
  Cache.store("new", Binary);
  EXPECT_EQ(Cache.load("old"), std::nullopt);
  EXPECT_EQ(Cache.load("new"), Binary);
  fs::resize_file(*fs::directory_iterator(Folder), 500);
  EXPECT_EQ(Cache.load("new"), std::nullopt);
  fs::remove_all(Folder);
}

TEST(Programs, PtxEditsTouchOnlyTheirKernel) {
  std::string Other = ".entry k2(\n.param .u64 .ptr .shared .align 4 "
                      "k2_param_0\n)\n{\nld.param.u64 %rd1, [k2_param_0];\n}\n";
  std::string Ptx = Other +
                    ".entry k(\n.param .u64 .ptr .global .align 16 "
                    "k_param_0,\n.param .u64 .ptr .shared .align 16 "
                    "k_param_1\n)\n{\nld.param.u64 %rd1, [k_param_1];\n}\n";
  passPointersAsValues(Ptx);
  limitRegisters(Ptx, "k", 64);
  makeSharedMemoryStatic(Ptx, "k", 65536);
  Ptx.erase(std::unique(Ptx.begin(), Ptx.end(),
                        [](char A, char B) { return A == ' ' && B == ' '; }),
            Ptx.end());
  EXPECT_EQ(Ptx, Other + ".entry k(\n.param .u64 k_param_0,\n.param .u64 "
                         "k_param_1\n)\n.maxnreg 64\n{\n.shared .align 16 .b8 "
                         "cuclid_dynamic_shared[65536];\nmov.u64 %rd1, "
                         "cuclid_dynamic_shared;\n}\n");
}

} // namespace
} // namespace cuclid::test
