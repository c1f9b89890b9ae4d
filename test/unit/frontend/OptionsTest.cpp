#include "Frontend/Options.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include <gmock/gmock.h>

namespace cuclid {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Language = Options::Language;

Options read(const Options::Strings &Args) {
  llvm::Expected<Options> Result = parseOptions(Args);
  if (Result)
    return *Result;
  ADD_FAILURE() << toString(Result.takeError());
  return {};
}

std::string complaint(const Options::Strings &Args) {
  return toString(parseOptions(Args).takeError());
}

/// An options file that lasts as long as this object.
struct OptionsFile {
  OptionsFile() {
    EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("options", "rsp", Name));
    Remover.setFile(Name);
  }
  std::string holding(const llvm::Twine &Text) {
    std::error_code Code;
    llvm::raw_fd_ostream(Name, Code) << Text;
    return std::string(Name);
  }
  llvm::SmallString<128> Name;
  llvm::FileRemover Remover;
};

TEST(Options, ValuesComeInEveryForm) {
  EXPECT_THAT(read({"-Ia", "-I", "b", "-I=c", "--include-path", "d",
                    "--include-path=e,f", "-isystem=g", "-isystem", "h"})
                  .Preprocessor,
              ElementsAre("-Ia", "-Ib", "-Ic", "-Id", "-Ie", "-If", "-isystemg",
                          "-isystemh"));
}

TEST(Options, MacrosKeepTheirText) {
  EXPECT_THAT(
      read({"-DA=1,B", "-DS=\"x, y\"", "-DF(a,b)=a", "-DL=1\\,2", "-UA"})
          .Preprocessor,
      ElementsAre("-DA=1", "-DB", "-DS=\"x, y\"", "-DF(a,b)=a", "-DL=1,2",
                  "-UA"));
}

TEST(Options, WholeNamesComeBeforeJoinedValues) {
  Options Opts = read({"-lineinfo", "-lib", "-lm", "-link", "-O3", "-t4"});
  EXPECT_THAT(Opts.LinkFlags, ElementsAre("-lm"));
  EXPECT_THAT(Opts.HostFlags, ElementsAre("-O3"));
}

TEST(Options, HostFlagsSplitAtCommasAndSpaces) {
  EXPECT_THAT(
      read({"-Xcompiler", "-Wall,-O2 -g", "-Xcompiler=\"-Wl,-E\""}).HostFlags,
      ElementsAre("-Wall", "-O2", "-g", "-Wl,-E"));
}

TEST(Options, LinkerFlagsKeepTheirOrder) {
  EXPECT_THAT(read({"-L\"a b\"", "-Xlinker", "-rpath,/x", "-lm"}).LinkFlags,
              ElementsAre("-La b", "-Wl,-rpath", "-Wl,/x", "-lm"));
}

TEST(Options, ArchitectureIsTheNewestClamped) {
  EXPECT_EQ(read({}).cudaArch(), 750U);
  EXPECT_EQ(read({"-arch", "sm_13"}).cudaArch(), 750U);
  EXPECT_EQ(read({"-arch=native"}).cudaArch(), 750U);
  Options Opts =
      read({"-gencode", "arch=compute_90a,code=\"sm_90a,compute_90\"",
            "--generate-code=arch=compute_75,code=[sm_75]"});
  EXPECT_THAT(Opts.Architectures, ElementsAre(750, 900));
  EXPECT_EQ(Opts.cudaArch(), 800U);
}

TEST(Options, LanguageFollowsTheNameUnlessForced) {
  auto Kinds = [](const Options::Strings &Args) {
    std::vector<Language> All;
    for (const Options::Input &Input : read(Args).Inputs)
      All.push_back(Input.Kind);
    return All;
  };
  EXPECT_THAT(Kinds({"a.cu", "b.cc", "c.c", "libd.so.1"}),
              ElementsAre(Language::Cuda, Language::Cxx, Language::C,
                          Language::Linker));
  EXPECT_THAT(Kinds({"a.cpp", "-x", "cu", "b.o"}),
              ElementsAre(Language::Cuda, Language::Linker));
  EXPECT_THAT(complaint({"a.txt"}), HasSubstr("-x cu"));
}

TEST(Options, OnlyCudaFilesAreCompiledAsCuda) {
  Options Opts = read({"-dc", "-std=c++14", "-include", "first.h"});
  EXPECT_THAT(Opts.macros(Language::Cuda), Contains("__CUDACC_RDC__=1"));
  EXPECT_THAT(Opts.hostFlags(Language::Cxx), Contains("-D__NVCC__=1"));
  EXPECT_THAT(Opts.hostFlags(Language::Cxx), Contains("first.h"));
  EXPECT_THAT(Opts.hostFlags(Language::Cxx), Not(Contains("-D__CUDACC__=1")));
  EXPECT_THAT(Opts.hostFlags(Language::C), Not(Contains("-std=c++14")));
}

TEST(Options, UnknownOptionSuggestsTheNearest) {
  EXPECT_THAT(complaint({"--use-fast-math"}), HasSubstr("'--use_fast_math'?"));
  EXPECT_THAT(complaint({"-arhc=sm_75"}), HasSubstr("'-arch'?"));
  EXPECT_THAT(complaint({"-fopenmp"}), HasSubstr("'-Xcompiler -fopenmp'"));
}

TEST(Options, UnknownOptionsAreForwardedOnRequest) {
  EXPECT_THAT(read({"-O2", "-fPIC", "-forward-unknown-to-host-compiler", "-O0"})
                  .HostFlags,
              ElementsAre("-O2", "-fPIC", "-O0"));
}

TEST(Options, BadValuesAreNamed) {
  EXPECT_THAT(complaint({"-o"}), HasSubstr("'-o' needs a value"));
  EXPECT_THAT(complaint({"-rdc=yes"}), HasSubstr("true or false"));
  EXPECT_THAT(complaint({"-arch=75"}), HasSubstr("sm_75"));
  EXPECT_THAT(complaint({"-m32"}), HasSubstr("use 64"));
  EXPECT_THAT(complaint({"-ptx"}), HasSubstr("cuclid translate"));
}

TEST(Options, OptionsFilesAreReadAsSaved) {
  OptionsFile File;
  EXPECT_THAT(
      read({"--options-file", File.holding("\xEF\xBB\xBF-I\"a b\"\r\n-DX\r\n")})
          .Preprocessor,
      ElementsAre("-Ia b", "-DX"));
}

TEST(Options, OptionsFilesCannotLoop) {
  OptionsFile File;
  EXPECT_THAT(complaint({"-optf", File.holding("-optf " + File.Name)}),
              HasSubstr("nest"));
  EXPECT_THAT(complaint({"-optf", "/no/such.rsp"}), HasSubstr("cannot read"));
}

} // namespace
} // namespace cuclid
