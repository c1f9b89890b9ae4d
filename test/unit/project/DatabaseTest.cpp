#include "Project/Database.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <gmock/gmock.h>

using namespace cuclid;
using llvm::StringRef;
using testing::ElementsAre;
using testing::HasSubstr;
using Language = Options::Language;

namespace {

class Database : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Folder;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("dátabase x", Folder));
    Root = std::string(Folder);
    for (StringRef Source : {"a.cu", "b.cpp", "c.c"})
      write(Source, "");
  }

  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  void write(StringRef Name, StringRef Text) const {
    const std::string Path = joinPath(Root, Name);
    llvm::cantFail(makeFolder(llvm::sys::path::parent_path(Path)));
    llvm::cantFail(writeFile(Path, Text));
  }

  /// \p Line as run in ROOT/build.
  std::optional<SourceUnit> command(StringRef Line, StringRef Source) const {
    Strings Words;
    for (StringRef Word : llvm::split(Line, ' '))
      Words.push_back(Word.str());
    return readCommand(Root + "/build", Words, Source);
  }

  llvm::Expected<std::vector<SourceUnit>> read(StringRef Text) const {
    write("build/compile_commands.json", Text);
    return readDatabase(Root + "/build");
  }

  std::string refusal(StringRef Text) const {
    return llvm::toString(read(Text).takeError());
  }

  std::string Root;
};

TEST_F(Database, ReadsBothFormsSortedAndOnce) {
  auto Units = llvm::cantFail(read("\xEF\xBB\xBF"
                                   R"([
    {"directory": ".", "file": "../b.cpp",
     "arguments": ["g++", "-DTEXT=\"x y\"", "-c", "../b.cpp"]},
    {"directory": ".", "file": "../a.cu", "output": "2.o",
     "command": "ccache nvcc -DN=2 -DTEXT=\\\"hi\\\" -c ../a.cu -o 2.o"},
    {"directory": ".", "file": "../a.cu",
     "command": "nvcc -DN=1 '-I../my inc' -c ../a.cu -o 1.o"},
    {"directory": ".", "file": "../a.cu",
     "command": "nvcc -DN=1 '-I../my inc' -c ../a.cu -o 1.o"},
    {"directory": ".", "file": "1.o", "command": ": && g++ 1.o -o app && :"},
    {"directory": ".", "file": "app", "command": ""}])"));
  ASSERT_EQ(Units.size(), 3U);
  EXPECT_EQ(Units[0].Source, Root + "/a.cu");
  EXPECT_EQ(Units[0].Object, Root + "/build/1.o");
  EXPECT_THAT(Units[0].Opts.Preprocessor,
              ElementsAre("-DN=1", "-I" + Root + "/my inc"));
  EXPECT_THAT(Units[1].Opts.Preprocessor,
              ElementsAre("-DN=2", "-DTEXT=\"hi\""));
  EXPECT_EQ(Units[2].Kind, Language::Cxx);
  EXPECT_EQ(Units[2].Object, Root + "/build/b.o");
  EXPECT_THAT(Units[2].Opts.Preprocessor, ElementsAre("-DTEXT=\"x y\""));
}

TEST_F(Database, NamesWhatIsMalformed) {
  EXPECT_THAT(llvm::toString(readDatabase(Root).takeError()),
              HasSubstr("compile_commands.json': No such file"));
  EXPECT_THAT(refusal(R"([{"directory": ".", "file": "../a.cu",
                           "command": "nvcc -c ../a.cu"},)"),
              HasSubstr("is malformed: [2:"));
  EXPECT_THAT(refusal(""), HasSubstr("is malformed"));
  EXPECT_THAT(refusal("{}"), HasSubstr("Expected array"));
  EXPECT_THAT(refusal(R"([{"directory": ".", "command": "nvcc"}])"),
              HasSubstr("Missing key: \"file\""));
  EXPECT_THAT(refusal("[]"), HasSubstr("compiles no CUDA, C or C++ file"));
}

TEST_F(Database, KeepsAUnitThatHasAProblem) {
  EXPECT_THAT(command("nvcc -c gone.cu", "gone.cu")->Problem,
              HasSubstr("cannot read this source: No such file"));
  EXPECT_THAT(command("nvcc --nonsense -c ../a.cu", "../a.cu")->Problem,
              HasSubstr("unknown option '--nonsense'"));
  EXPECT_THAT(command("nvcc -optf no.rsp -c ../a.cu", "../a.cu")->Problem,
              HasSubstr("build/no.rsp"));
  EXPECT_THAT(command("g++ @no.rsp -c ../b.cpp", "../b.cpp")->Problem,
              HasSubstr("build/no.rsp"));
}

TEST_F(Database, ReadsOptionsFilesFromTheCommandsFolder) {
  write("build/flags.rsp", "-I\"gen erated\" -DN=3\r\n");
  for (StringRef Line : {"nvcc --options-file flags.rsp -c ../b.cpp",
                         "g++ @flags.rsp -c ../b.cpp"}) {
    const SourceUnit Unit = *command(Line, "../b.cpp");
    EXPECT_THAT(Unit.Opts.Preprocessor,
                ElementsAre("-I" + Root + "/build/gen erated", "-DN=3"));
    EXPECT_THAT(Unit.Opts.OptionsFiles, ElementsAre(Root + "/build/flags.rsp"));
  }
}

TEST_F(Database, FindsTheCompilerInAShellLine) {
  const SourceUnit Unit = *command(
      "cd .. && env LANG=C /bin/sccache cuclid-nvcc -dc a.cu && touch done",
      "../a.cu");
  EXPECT_THAT(Unit.Arguments, ElementsAre("cuclid-nvcc", "-dc", "a.cu"));
  EXPECT_EQ(Unit.Object, Root + "/a.o");
  EXPECT_TRUE(Unit.Opts.Relocatable);
  EXPECT_TRUE(command("./wrapper.sh -c ../a.cu", "../a.cu")->ByNvcc);
}

TEST_F(Database, LeavesOutWhatCompilesNoSource) {
  EXPECT_FALSE(command("python3 gen.py ../b.cpp", "../b.cpp"));
  EXPECT_FALSE(command("gcc -E -x c++ ../a.cu", "../a.cu"));
  EXPECT_FALSE(command("nvcc -M ../a.cu", "../a.cu"));
  EXPECT_FALSE(command("clang -cc1 -emit-obj ../c.c", "../c.c"));
  EXPECT_FALSE(command("gcc -c tmpxft_1_a.cpp", "tmpxft_1_a.cpp"));
  EXPECT_FALSE(command("gfortran -c f.f90", "f.f90"));
  EXPECT_FALSE(command("g++ -x c++-header -c ../b.cpp", "../b.cpp"));
}

TEST_F(Database, TellsTheLanguageAsEachCompilerDoes) {
  EXPECT_EQ(command("gcc -c ../c.c", "../c.c")->Kind, Language::C);
  EXPECT_EQ(command("g++-12 -c ../c.c", "../c.c")->Kind, Language::Cxx);
  EXPECT_EQ(command("nvcc -c ../c.c", "../c.c")->Kind, Language::C);
  EXPECT_EQ(command("nvcc -x cu -c ../b.cpp", "../b.cpp")->Kind,
            Language::Cuda);
  EXPECT_EQ(command("clang++ -x cuda -c ../b.cpp", "../b.cpp")->Kind,
            Language::Cuda);
  EXPECT_EQ(command("g++ -x c++ -c ../a.cu", "../a.cu")->Kind, Language::Cxx);
}

TEST_F(Database, ReadsClangsCudaOptions) {
  const Options Opts =
      command(
          "clang++-22 --cuda-gpu-arch=sm_80 --cuda-path=/opt/cuda -fgpu-rdc "
          "-Xcuda-ptxas -v -std=c++20 -D A=1,2 -O2 -MD -MF a.d -fPIC -x "
          "cuda -c ../a.cu -o a.o",
          "../a.cu")
          ->Opts;
  EXPECT_THAT(Opts.Architectures, ElementsAre(800));
  EXPECT_TRUE(Opts.Relocatable);
  EXPECT_EQ(Opts.Standard, "c++20");
  EXPECT_THAT(Opts.Preprocessor, ElementsAre("-DA=1,2"));
  EXPECT_THAT(Opts.HostFlags, ElementsAre("-O2", "-fPIC"));
}

TEST_F(Database, MakesEveryPathAbsolute) {
  write("build/config.h", "");
  const Options Opts =
      command("nvcc -include config.h -include elsewhere.h -isystem=sys "
              "-Xcompiler -iquote,..,-O2 -ccbin tools/g++ -c ../a.cu",
              "../a.cu")
          ->Opts;
  EXPECT_THAT(Opts.PreIncludes,
              ElementsAre(Root + "/build/config.h", "elsewhere.h"));
  EXPECT_THAT(Opts.Preprocessor, ElementsAre("-isystem" + Root + "/build/sys"));
  EXPECT_THAT(Opts.HostFlags, ElementsAre("-iquote" + Root, "-O2"));
  EXPECT_EQ(Opts.HostCompiler, Root + "/build/tools/g++");
}

TEST_F(Database, LeavesALinkedBuildFolderAsTheCompilerDid) {
  write("far/build/keep", "");
  write("far/real.cu", "");
  ASSERT_FALSE(
      llvm::sys::fs::create_link(Root + "/far/build", Root + "/build"));
  const SourceUnit Unit = *command("nvcc -c ../real.cu", "../real.cu");
  EXPECT_THAT(Unit.Source, testing::EndsWith("/far/real.cu"));
  EXPECT_EQ(Unit.Problem, "");
}

} // namespace
