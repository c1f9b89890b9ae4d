#include "Port/TreeFlags.h"
#include "Port/LinkLine.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral TreeVariable = "${CMAKE_CURRENT_LIST_DIR}";

/// Those that the tree's runtime has, beside cudart.
constexpr StringLiteral RuntimeLibraries[] = {
    "cuda", "cublas", "cublasLt", "cufft", "curand", MissingLibrary};

static std::string escaped(StringRef Text) {
  std::string Result;
  for (char C : Text) {
    if (StringRef("\\\"$").contains(C))
      Result += '\\';
    Result += C;
  }
  return Result;
}

std::string cmakeArgument(StringRef Text) {
  const bool IsPlain = !Text.empty() && all_of(Text, [](char C) {
    return isAlnum(C) || StringRef("+,-./:=_").contains(C);
  });
  return IsPlain ? Text.str() : '"' + escaped(Text) + '"';
}

std::optional<std::string> TreeFlags::moved(StringRef Flag) {
  static const Regex Path(R"((^|^-include|^-imacros|[=,;"])(/[^,;"]+))");
  std::string Text;
  bool NamesTree = false;
  StringRef Rest = Flag;
  for (SmallVector<StringRef> Parts; Path.match(Rest, &Parts);) {
    const StringRef Found = Parts[2];
    Text += escaped(Rest.take_front(Found.begin() - Rest.begin()));
    Rest = Rest.substr(Found.end() - Rest.begin());
    const std::string Real = realFile(Found.rtrim('/'));
    if (const std::optional<std::string> Place = Places.place(Real)) {
      NamesTree = true;
      Text += TreeVariable.str() + escaped(Place->empty() ? "" : "/" + *Place) +
              (Found.ends_with('/') ? "/" : "");
      if (sys::fs::is_regular_file(Real))
        Named[*Place] = Real;
    } else if (isInstalled(Found) || Flag.starts_with("-D")) {
      Text += escaped(Found);
    } else {
      Warnings.insert("the tree's build leaves out '" + Flag.str() +
                      "', which names a file that it does not have");
      return std::nullopt;
    }
  }
  return NamesTree ? '"' + Text + escaped(Rest) + '"' : cmakeArgument(Flag);
}

void TreeFlags::addSearch(StringRef Option, StringRef Folder,
                          CompileSettings &To) {
  const std::optional<std::string> Place = Places.place(Folder);
  if (isNvidiaInclude(Folder) || (!Place && !isInstalled(Folder)))
    return;
  const std::string Name = !Place           ? Folder.str()
                           : Place->empty() ? "."
                                            : *Place;
  Strings &List =
      Option == "-I" || Option == "-iquote" ? To.Includes : To.SystemIncludes;
  if (!is_contained(List, cmakeArgument(Name)))
    List.push_back(cmakeArgument(Name));
}

/// CMake would split or expand it on the way to the compiler.
static bool isAwkward(StringRef Flag) {
  return Flag.find_first_of(";[]$#\n") != StringRef::npos ||
         Flag.ends_with('\\');
}

/// The unit's flags, each joined to its value.
static Strings flagsOf(const SourceUnit &Unit) {
  const Options &Opts = Unit.Opts;
  Strings Words;
  if (Unit.ByNvcc || Unit.Kind == Options::Language::Cuda) {
    Words = Opts.hostFlags(Unit.Kind);
  } else {
    append_range(Words,
                 concat<const std::string>(Opts.Preprocessor, Opts.HostFlags));
    for (const std::string &Header : Opts.PreIncludes)
      append_values(Words, "-include", Header);
  }
  Strings Flags;
  for (ArrayRef Rest = Words; !Rest.empty();) {
    std::string Flag = Rest.consume_front();
    if (Flag == "--param")
      Flag += '=';
    if (is_contained({"-include", "-imacros", "-D", "-U", "--param="}, Flag) &&
        !Rest.empty())
      Flag += Rest.consume_front();
    // Another compiler has other warnings, and the rest is for the tree's
    // build.
    static const Regex Unwanted(
        "^-(Werror|pedantic-errors$|Winvalid-pch$|W[lp],|M|shared$|[lL]|"
        "fPI[CE]$|f[a-z]+-prefix-map=)");
    if (!Unwanted.match(Flag))
      Flags.push_back(std::move(Flag));
  }
  return Flags;
}

CompileSettings TreeFlags::compileSettings(const SourceUnit &Unit,
                                           const UnitFiles &Files) {
  CompileSettings Made;
  Strings Flags = flagsOf(Unit);
  for (const std::string &Choice : Files.Choices)
    Flags.push_back("-D" + Choice);
  std::string Definitions;
  for (StringRef Flag : Flags) {
    if (auto [Option, Folder] = splitSearchFlag(Flag); !Folder.empty()) {
      addSearch(Option, Folder, Made);
    } else if (isAwkward(Flag) && Flag.consume_front("-D")) {
      auto [Name, Value] = Flag.split('=');
      Definitions += formatv("#define {0} {1}\n\n", Name,
                             Name == Flag ? "1" : Value.split('\n').first);
    } else if (std::optional<std::string> Argument = moved(Flag)) {
      Made.Options.push_back(std::move(*Argument));
    }
  }
  if (!Definitions.empty()) {
    const std::string Path =
        "cuclid/definitions/" + digest(Definitions).substr(0, 8) + ".h";
    Headers[Path] =
        "/* Definitions from the original build's command line. */\n" +
        Definitions;
    Made.Options.insert(Made.Options.begin(),
                        "\"-include" + TreeVariable.str() + "/" + Path + '"');
  }
  if (Files.UsesCarriedLibrary)
    Made.SystemIncludes.push_back(cmakeArgument(Places.libraryFolder()));
  return Made;
}

std::optional<std::string>
TreeFlags::linkArgument(StringRef Word, std::set<std::string> &CudaLibraries) {
  if (StringRef Folder = Word; Folder.consume_front("-L")) {
    static const Regex Usual(
        "^(/usr(/local)?)?/lib(64|/[^/]*-linux-gnu)?$|/gcc/|cuda");
    if (isInstalled(Folder) && !Usual.match(Folder))
      return cmakeArgument(Word);
    return std::nullopt;
  }
  const bool IsPath = Word.starts_with('/');
  StringRef Name = IsPath ? libraryName(Word) : Word;
  if (!IsPath && !Name.consume_front("-l"))
    return moved(Word);

  // Each compiler has its own OpenMP library.
  if (is_contained({"gomp", "omp"}, Name))
    return "-fopenmp";
  const std::string Flag = "-l" + Name.str();
  Name.consume_back("_static");
  if (is_contained(RuntimeLibraries, Name))
    CudaLibraries.insert(Name.str());
  if (is_contained(RuntimeLibraries, Name) || isNvidiaLibrary(Name) ||
      is_contained(
          {"cudart", "cudadevrt", "cuclid", "cuclid_driver", "pthread", "dl"},
          Name))
    return std::nullopt;
  if (IsPath && Places.place(Word))
    return moved(Word);
  if (IsPath && !isInstalled(Word))
    Warnings.insert("the tree does not have '" + Word.str() +
                    "', and links it as " + Flag);
  return cmakeArgument(Flag);
}

} // namespace cuclid
