#include "Project/Compilers.h"
#include "Driver/Failure.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace clang::options;
namespace types = clang::driver::types;

namespace cuclid {

using Language = Options::Language;

static bool isLauncher(StringRef Word) {
  static const Regex Names("^[A-Za-z_][A-Za-z0-9_]*=|(^|/)(ccache|sccache|"
                           "buildcache|distcc|icecc|gomacc|env|nice|time)$");
  return Names.match(Word);
}

static bool isKnownCompiler(StringRef Program) {
  static const Regex Names(
      "(^|[-/])(nvcc|(g|mpi)?(cc|CC)|(g|c|clang|mpic|nvc)\\+\\+|clang|mpicxx|"
      "icp?[cx])(-[0-9.]+)?$");
  return Names.match(Program);
}

static Language languageOf(types::ID Type) {
  switch (Type) {
  case types::TY_CUDA:
    return Language::Cuda;
  case types::TY_CXX:
    return Language::Cxx;
  case types::TY_C:
    return Language::C;
  default:
    return Language::Linker;
  }
}

static Language languageByName(StringRef Path) {
  return languageOf(
      types::lookupTypeForExtension(sys::path::extension(Path).substr(1)));
}

/// A wrapper script may have any name, but GCC does not compile CUDA.
static bool takesNvccOptions(const SourceUnit &Unit) {
  StringRef Name = sys::path::filename(Unit.Arguments.front());
  return Name.contains("nvcc") ||
         (!isKnownCompiler(Name) &&
          (languageByName(Unit.Source) == Language::Cuda ||
           is_contained(Unit.Arguments, "-forward-unknown-to-host-compiler")));
}

bool findCompiler(ArrayRef<std::string> Words, SourceUnit &Unit) {
  while (!Words.empty()) {
    ArrayRef<std::string> Part = Words.take_until([](StringRef Word) {
      return is_contained({"&&", "||", ";", "|", ">", "2>", "2>&1"}, Word);
    });
    Words = Words.drop_front(std::min(Part.size() + 1, Words.size()));
    Part = Part.drop_while(isLauncher);
    if (Part.size() < 2 || Part[1] == "-cc1")
      continue;
    if (Part[0] == "cd") {
      Unit.Directory = resolvePath(Unit.Directory, Part[1]);
    } else if (isKnownCompiler(Part[0]) || is_contained(Part, "-dc") ||
               (is_contained(Part, "-c") && !Part[0].ends_with("/sh") &&
                Part[0] != "sh")) {
      Unit.Arguments = Part;
      Unit.ByNvcc = takesNvccOptions(Unit);
      return true;
    }
  }
  return false;
}

static Error readNvccOptions(SourceUnit &Unit) {
  if (Error E =
          parseOptions(ArrayRef(Unit.Arguments).drop_front(), Unit.Directory)
              .moveInto(Unit.Opts))
    return E;
  Unit.Opts.Verify = false; // Only a build makes the reference.
  for (const auto &[Path, Kind] : Unit.Opts.Inputs)
    if (resolvePath(Unit.Directory, Path) == Unit.Source)
      Unit.Kind = Kind;
  return Error::success();
}

namespace {

/// Sorts the arguments of GCC or Clang into a unit's options.
class GnuReader {
public:
  explicit GnuReader(SourceUnit &Unit) : Unit(Unit) {}

  Error read(const opt::InputArgList &Args) {
    findLanguage(Args);
    if (Error E = parseOptions(nvccArguments(Args)).moveInto(Unit.Opts))
      return E;
    for (const opt::Arg *A : Args)
      if (!isAboutTheBuild(*A) && !isAboutCuda(*A))
        add(*A, Args);
    return Error::success();
  }

private:
  void findLanguage(const opt::InputArgList &Args) {
    if (Unit.Kind == Language::C &&
        StringRef(Unit.Arguments.front()).rtrim("-.0123456789").ends_with("++"))
      Unit.Kind = Language::Cxx;
    std::string Forced = "none";
    for (const opt::Arg *A : Args.filtered(OPT_x, OPT_INPUT))
      if (A->getOption().matches(OPT_x))
        Forced = A->getValue();
      else if (Forced != "none" &&
               resolvePath(Unit.Directory, A->getValue()) == Unit.Source)
        Unit.Kind =
            languageOf(types::lookupTypeForTypeSpecifier(Forced.c_str()));
  }

  /// nvcc's way to say what \p Args say of phases and of device code.
  Strings nvccArguments(const opt::InputArgList &Args) const {
    const bool IsCuda = Unit.Kind == Language::Cuda;
    const std::pair<bool, const char *> Rows[] = {
        {Args.hasArg(OPT_c), "-c"},
        {Args.hasArg(OPT_E), "-E"},
        {Args.hasArg(OPT_M, OPT_MM), "-M"},
        {IsCuda, "--extended-lambda"},
        {IsCuda, "--expt-relaxed-constexpr"},
        {IsCuda && Args.hasArg(OPT_ffast_math), "--use_fast_math"},
        {Args.hasFlag(OPT_fgpu_rdc, OPT_fno_gpu_rdc, false), "-rdc=true"},
        {Args.getLastArgValue(OPT_ffp_contract) == "off", "-fmad=false"},
        {Args.getLastArgValue(OPT_fgpu_default_stream_EQ) == "per-thread",
         "--default-stream=per-thread"},
    };
    Strings Words;
    for (const auto &[Applies, Word] : Rows)
      if (Applies)
        Words.emplace_back(Word);
    for (const std::string &Name : Args.getAllArgValues(OPT_offload_arch_EQ))
      if (IsCuda)
        Words.push_back("-arch=" + Name);
    return Words;
  }

  static bool isAboutTheBuild(const opt::Arg &A) {
    return any_of(std::array{OPT_INPUT, OPT_x, OPT_Action_Group, OPT_M_Group,
                             OPT__DASH_DASH},
                  [&](ID Option) { return A.getOption().matches(Option); });
  }

  static bool isAboutCuda(const opt::Arg &A) {
    static const Regex Names("cuda|gpu|offload|ptx");
    return !A.getOption().matches(OPT_UNKNOWN) && Names.match(A.getSpelling());
  }

  void add(const opt::Arg &A, const opt::InputArgList &Args) {
    Options &Opts = Unit.Opts;
    const unsigned Option = A.getOption().getID();
    if (is_contained({OPT_D, OPT_U, OPT_I, OPT_isystem}, Option)) {
      Opts.Preprocessor.push_back(A.getOption().getPrefixedName().str() +
                                  A.getValue());
    } else if (Option == OPT_include) {
      Opts.PreIncludes.emplace_back(A.getValue());
    } else if (Option == OPT_o) {
      Opts.Output = A.getValue();
    } else if (Option == OPT_std_EQ && Unit.Kind == Language::Cuda) {
      Opts.Standard = A.getValue();
    } else {
      opt::ArgStringList Words;
      (A.getAlias() ? *A.getAlias() : A).render(Args, Words);
      Opts.HostFlags.insert(Opts.HostFlags.end(), Words.begin(), Words.end());
    }
  }

  SourceUnit &Unit;
};

} // namespace

static Error readGnuOptions(SourceUnit &Unit) {
  auto Words = map_to_vector(drop_begin(Unit.Arguments),
                             [](const std::string &S) { return S.c_str(); });
  BumpPtrAllocator Memory;
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .setCurrentDir(Unit.Directory)
                    .expandResponseFiles(Words))
    return E;
  // It leaves a file that does not exist as it is.
  for (StringRef Word : Words)
    if (Word.consume_front("@"))
      return failure("cannot find the options file '" +
                     resolvePath(Unit.Directory, Word) + "'");

  unsigned Incomplete = 0, MissingValues = 0;
  const opt::InputArgList Args = clang::getDriverOptTable().ParseArgs(
      Words, Incomplete, MissingValues, opt::Visibility(ClangOption));
  if (MissingValues)
    return failure(Twine("'") + Words[Incomplete] + "' needs a value");
  if (Error E = GnuReader(Unit).read(Args))
    return E;
  for (StringRef Word : Unit.Arguments)
    if (Word.consume_front("@"))
      Unit.Opts.OptionsFiles.push_back(resolvePath(Unit.Directory, Word));
  return Error::success();
}

Error readCompilerOptions(SourceUnit &Unit) {
  Unit.Kind = languageByName(Unit.Source);
  return Unit.ByNvcc ? readNvccOptions(Unit) : readGnuOptions(Unit);
}

} // namespace cuclid
