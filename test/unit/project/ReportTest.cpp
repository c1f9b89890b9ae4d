#include "Project/Report.h"
#include "Driver/Files.h"
#include "Frontend/Lacking.h"
#include "Project/Tally.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <gmock/gmock.h>
#include <sys/resource.h>

using namespace cuclid;
using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

FileFacts withErrors(StringRef Source, ArrayRef<StringRef> Messages) {
  Diagnostics Diags;
  for (StringRef Message : Messages)
    Diags.report({Source, 1, 1}, Diag::ClangError, Message,
                 hintForLacking(Message));
  return gatherFacts(Source, Diags, {});
}

TEST(Tally, RanksBlockersByTheSourcesThatTheyHoldUp) {
  Tally Totals;
  for (const FileFacts &Facts :
       {withErrors("a.cu", {"'cudnn.h' file not found",
                            "'cuda_egl_interop.h' file not found"}),
        withErrors("b.cu", {"unknown type name 'cudaGLMapFlags'"}),
        withErrors("b.cu", {"unknown type name 'cudaGLMapFlags'"}),
        withErrors("b.cu", {}), withErrors("c.cu", {})})
    Totals.add(Facts);
  EXPECT_EQ(Totals.count(Outcome::Failed), 2U);
  EXPECT_EQ(Totals.count(Outcome::Ported), 1U);
  const std::vector<Blocker> Ranked = Totals.blockers();
  ASSERT_EQ(Ranked.size(), 2U);
  EXPECT_THAT(Ranked[0].Cause, HasSubstr("does not support graphics"));
  EXPECT_THAT(Ranked[0].Sources, ElementsAre("a.cu", "b.cu"));
  EXPECT_EQ(Ranked[0].Alone, 1U);
  EXPECT_EQ(Ranked[1].Cause, "'cudnn.h' file not found");
  EXPECT_EQ(Ranked[1].Alone, 0U);
}

TEST(Facts, MoveWholePathsOnly) {
  FileFacts Facts = withErrors("/src/a.cu", {"'/src/b.h', not /x/src/b.h"});
  movePaths(Facts, "/src");
  EXPECT_EQ(Facts.Source, "a.cu");
  EXPECT_EQ(Facts.Messages[0].Where.File, "a.cu");
  EXPECT_EQ(Facts.Messages[0].Message, "'b.h', not /x/src/b.h");
}

TEST(Facts, ComeBackFromTheirText) {
  FileFacts Facts = withErrors("a.cu", {"wrong"});
  Facts.Kernels = {{.Name = "k", .Cuda = "// caf\xE9, café", .FirstLine = 3}};
  const auto Back = cantFail(
      json::parse<FileFacts>(formatv("{0}", json::Value(Facts)).str()));
  EXPECT_EQ(json::Value(Back), json::Value(Facts));
  EXPECT_EQ(Back.Kernels[0].Cuda, "// café, café");
}

class Report : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(sys::fs::createUniqueDirectory("report", Folder));
  }
  void TearDown() override {
    EXPECT_FALSE(sys::fs::remove_directories(Folder));
  }

  Error write(StringRef Cuda) const {
    return writeReport(Folder, "demo", 1, [&](size_t) {
      return FileFacts{.Source = "a.cu", .Kernels = {{.Cuda = Cuda.str()}}};
    });
  }
  std::string read(StringRef Name) const {
    return cantFail(readFile(joinPath(Folder, Name)));
  }

  SmallString<128> Folder;
};

TEST_F(Report, PageHoldsTheSameFactsAsText) {
  cantFail(write("// </script><!-- <script> REPORT_DATA"));
  const std::string Page = read(ReportPage);
  StringRef Data = StringRef(Page).split("application/json\">").second;
  Data = Data.split("</script>").first;
  EXPECT_FALSE(Data.contains('<'));
  EXPECT_EQ(cantFail(json::parse(Data)),
            cantFail(json::parse(read(ReportData))));
}

TEST_F(Report, StaysWholeWhenTheDiskTakesNoMore) {
  cantFail(write("old"));
  const std::string Before = read(ReportData);
  rlimit Usual{};
  getrlimit(RLIMIT_FSIZE, &Usual);
  const rlimit Small{100, Usual.rlim_max};
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &Small);
  const std::string Why = toString(write("new"));
  setrlimit(RLIMIT_FSIZE, &Usual);
  EXPECT_THAT(Why, HasSubstr("cuclid-report.json': File too large"));
  EXPECT_EQ(read(ReportData), Before);
  EXPECT_THAT(listFolder(Folder), ElementsAre(ReportPage, ReportData));
}

} // namespace
