#include "Frontend/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <algorithm>
#include <optional>

using namespace llvm;

namespace cuclid {
namespace {

using Phase = Options::Phase;
using Language = Options::Language;
using Strings = Options::Strings;

constexpr unsigned OldestArch = 750;
constexpr unsigned NewestArch = 800;
constexpr unsigned MaxFileDepth = 15;

/// A command line while it is being read.
struct Reader {
  StringRef Directory;
  Options Opts;
  std::optional<Language> Forced;
  /// Each with the number of host flags that came before it.
  std::vector<std::pair<std::string, size_t>> Unknown;
  bool ForwardsUnknown = false;
  unsigned FileDepth = 0;

  Error read(ArrayRef<std::string> Args);
  Expected<Options> finish();
};

enum class Form : uint8_t { Flag, Value, List, JoinedValue, JoinedList };

/// One use of an option, with one of its values.
struct Given {
  Reader &In;
  StringRef Short;
  StringRef Value;
};

struct Row {
  StringRef Long;
  StringRef Short;
  Form Takes;
  Error (*Apply)(Given);
  StringRef Help;
};

} // namespace

template <class... Ts> static Error fail(const char *Format, Ts &&...Args) {
  return createStringError(formatv(Format, std::forward<Ts>(Args)...).str());
}

static Error badValue(Given G, StringRef Wanted) {
  return fail("'{0}' is not a value of -{1}; use {2}", G.Value, G.Short,
              Wanted);
}

static Error oneOf(Given G, ArrayRef<StringRef> Values) {
  return is_contained(Values, G.Value) ? Error::success()
                                       : badValue(G, join(Values, " or "));
}

/// nvcc hands such values to a shell.
static Strings shellWords(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Splits at commas, but for those that are escaped, quoted or in brackets.
static Strings splitList(StringRef Text) {
  Strings Items(1);
  bool Quoted = false;
  int Depth = 0;
  while (!Text.empty()) {
    if (Text.consume_front("\\,")) {
      Items.back() += ',';
      continue;
    }
    char C = Text.front();
    Text = Text.drop_front();
    Quoted ^= C == '"';
    if (!Quoted)
      Depth += int(C == '(') - int(C == ')');
    if (C == ',' && !Quoted && Depth <= 0)
      Items.emplace_back();
    else
      Items.back() += C;
  }
  erase(Items, "");
  return Items;
}

// The actions that the table names.

static Error ignore(Given) { return Error::success(); }

static Error refuse(Given G) {
  return fail("-{0} asks for a format of NVIDIA's; 'cuclid translate' writes "
              "the device code as OpenCL C",
              G.Short);
}

template <auto Field, auto To = true> static Error set(Given G) {
  G.In.Opts.*Field = To;
  return Error::success();
}

template <auto Field> static Error setBool(Given G) {
  G.In.Opts.*Field = G.Value == "true";
  return oneOf(G, {"true", "false"});
}

template <auto Field> static Error store(Given G) {
  G.In.Opts.*Field = G.Value.str();
  return Error::success();
}

template <auto Field> static Error append(Given G) {
  (G.In.Opts.*Field).push_back(G.Value.str());
  return Error::success();
}

template <auto Field> static Error appendWords(Given G) {
  // Quotes around a whole value only shield its commas.
  StringRef Text = G.Value;
  if (Text.starts_with("\"") && Text.count('"') == 2 && Text.ends_with("\""))
    Text = Text.trim('"');
  append_range(G.In.Opts.*Field, shellWords(Text));
  return Error::success();
}

static Error forwardUnknown(Given G) {
  G.In.ForwardsUnknown = true;
  return Error::success();
}

template <bool Relocatable> static Error compileAs(Given G) {
  G.In.Opts.Relocatable = Relocatable;
  return set<&Options::Last, Phase::Compile>(G);
}

static Error stopAtHostCode(Given G) {
  G.In.Opts.HostCodeOnly = true;
  return set<&Options::Last, Phase::Preprocess>(G);
}

template <bool System> static Error listDependencies(Given G) {
  G.In.Opts.SystemDependencies = System;
  return set<&Options::Last, Phase::Dependencies>(G);
}

template <bool System> static Error writeDependencies(Given G) {
  G.In.Opts.SystemDependencies = System;
  return set<&Options::WriteDependencies>(G);
}

static Error preprocessor(Given G) {
  // Build tools quote paths for the shell that nvcc runs.
  StringRef Value = G.Short == "D" ? G.Value : G.Value.trim('"');
  G.In.Opts.Preprocessor.push_back(("-" + G.Short + Value).str());
  return Error::success();
}

static Error linker(Given G) {
  G.In.Opts.LinkFlags.push_back(("-" + G.Short + G.Value.trim('"')).str());
  return Error::success();
}

static Error linkerOptions(Given G) {
  for (const std::string &Word : shellWords(G.Value))
    for (StringRef Part : split(Word, ','))
      G.In.Opts.LinkFlags.push_back(("-Wl," + Part).str());
  return Error::success();
}

static Error forward(Given G) {
  G.In.Opts.HostFlags.push_back(
      ("-" + G.Short + (G.Value.empty() ? "" : "=") + G.Value).str());
  return Error::success();
}

static Error optimize(Given G) {
  G.In.Opts.HostFlags.push_back(("-O" + G.Value).str());
  return oneOf(G, {"0", "1", "2", "3", "4", "5", "s", "g", "z", "fast"});
}

static Error checkMachine(Given G) { return oneOf(G, {"64"}); }

static Error setLanguage(Given G) {
  G.In.Forced = StringSwitch<Language>(G.Value)
                    .Case("c", Language::C)
                    .Case("c++", Language::Cxx)
                    .Default(Language::Cuda);
  return oneOf(G, {"c", "c++", "cu"});
}

static Error setStandard(Given G) {
  StringRef Year = G.Value;
  if ((!Year.consume_front("c++") && !Year.consume_front("gnu++")) ||
      !is_contained({"03", "11", "14", "17", "20"}, Year))
    return badValue(G, "c++11, c++14, c++17 or c++20");
  // Our headers need C++11.
  G.In.Opts.Standard = Year == "03" ? "gnu++11" : G.Value;
  return Error::success();
}

static Error setDefaultStream(Given G) {
  G.In.Opts.PerThreadStream = G.Value == "per-thread";
  return oneOf(G, {"legacy", "null", "per-thread"});
}

static Error setRuntime(Given G) {
  G.In.Opts.Runtime = G.Value;
  return oneOf(G, {"static", "shared", "none"});
}

static Error setMissing(Given G) {
  G.In.Opts.AbortOnMissing = G.Value == "abort";
  return oneOf(G, {"abort", "error"});
}

static Error addTarget(Given G) {
  static constexpr StringRef Names[] = {"portable", "native", "cpu"};
  if (!is_contained(Names, G.Value))
    return fail("unknown target '{0}'\n  hint: the targets are {1}", G.Value,
                join(ArrayRef(Names), ", "));
  std::vector<Target> &Targets = G.In.Opts.Targets;
  if (auto T = Target(find(Names, G.Value) - Names); !is_contained(Targets, T))
    Targets.insert(upper_bound(Targets, T), T);
  return Error::success();
}

static Error addArchitecture(Given G) {
  StringRef Name = G.Value.trim('"');
  if (is_contained({"native", "all", "all-major"}, Name))
    return Error::success();
  auto [Kind, Number] = Name.split('_');
  unsigned Version = 0;
  if (!is_contained({"sm", "compute", "lto"}, Kind) ||
      Number.rtrim("af").getAsInteger(10, Version))
    return badValue(G, "a name such as sm_75, compute_75 or native");
  G.In.Opts.Architectures.push_back(Version * 10);
  return Error::success();
}

static Error addGenerateCode(Given G) {
  for (StringRef Part : split(G.Value.trim('"'), ','))
    if (Part.consume_front("arch="))
      return addArchitecture({G.In, G.Short, Part});
  return badValue(G, "arch=compute_NN,code=sm_NN");
}

static Error readFile(Given G) {
  if (G.In.FileDepth == MaxFileDepth)
    return fail("options files nest more than {0} deep at '{1}'", MaxFileDepth,
                G.Value);
  SmallString<256> Path(G.Value);
  if (!G.In.Directory.empty())
    sys::path::make_absolute(G.In.Directory, Path);
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return fail("cannot read the options file '{0}': {1}", Path,
                File.getError().message());
  G.In.Opts.OptionsFiles.emplace_back(Path);
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  ++G.In.FileDepth;
  Error Result = G.In.read(shellWords(Text));
  --G.In.FileDepth;
  return Result;
}

static constexpr Row Table[] = {
#define OPTION(Long, Short, Takes, Apply, Help)                                \
  {Long, Short, Form::Takes, Apply, Help},
#define IGNORED(Long, Short, Takes) OPTION(Long, Short, Takes, ignore, "")
#define REFUSED(Long, Short) OPTION(Long, Short, Flag, refuse, "")
#include "Frontend/Options.def"
#undef REFUSED
#undef IGNORED
#undef OPTION
};

/// The row that \p Arg names, and the value that it holds, if any.
static std::pair<const Row *, std::optional<StringRef>> match(StringRef Arg) {
  auto [Name, Value] = Arg.split('=');
  bool HasValue = Name.size() != Arg.size();
  bool IsLong = Name.consume_front("--");
  Name.consume_front("-");
  for (const Row &R : Table)
    if (Name == (IsLong ? R.Long : R.Short) &&
        !(HasValue && R.Takes == Form::Flag))
      return {&R, HasValue ? std::optional(Value) : std::nullopt};
  for (const Row &R : Table) {
    StringRef Rest = Arg.drop_front();
    if (Rest.consume_front(R.Short) &&
        (R.Takes == Form::JoinedList ||
         (R.Takes == Form::JoinedValue &&
          (R.Short == "O" || all_of(Rest, isDigit)))))
      return {&R, Rest};
  }
  return {};
}

static Error apply(Reader &In, const Row &R, StringRef Value) {
  if (R.Takes != Form::List && R.Takes != Form::JoinedList)
    return R.Apply({In, R.Short, Value});
  for (const std::string &Item : splitList(Value))
    if (Error E = R.Apply({In, R.Short, Item}))
      return E;
  return Error::success();
}

Error Reader::read(ArrayRef<std::string> Args) {
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (Arg.starts_with("@")) {
      if (Error E = readFile({*this, "optf", Arg.drop_front()}))
        return E;
      continue;
    }
    if (!Arg.starts_with("-")) {
      if (!Arg.empty())
        Opts.Inputs.push_back({Arg.str(), Language::Linker});
      continue;
    }
    auto [R, Value] = match(Arg);
    if (!R) {
      Unknown.emplace_back(Arg, Opts.HostFlags.size());
      continue;
    }
    if (!Value && R->Takes != Form::Flag) {
      if (Args.empty())
        return fail("'{0}' needs a value", Arg);
      Value = Args.consume_front();
    }
    if (Error E = apply(*this, *R, Value.value_or("")))
      return E;
  }
  return Error::success();
}

static Error unknownOption(StringRef Arg) {
  StringRef Name = Arg.split('=').first;
  std::string Nearest;
  unsigned Best = std::max<unsigned>(Name.size() / 3, 2) + 1;
  for (const Row &R : Table)
    for (const std::string &Known :
         {("--" + R.Long).str(), ("-" + R.Short).str()})
      if (unsigned Distance = Name.edit_distance(Known);
          Distance != 0 && Distance < Best) {
        Best = Distance;
        Nearest = Known;
      }
  if (Nearest.empty())
    return fail("unknown option '{0}'; if it is the host compiler's, write "
                "'-Xcompiler {0}'",
                Arg);
  return fail("unknown option '{0}'; did you mean '{1}'?", Arg, Nearest);
}

static std::optional<Language> languageOf(StringRef Path) {
  if (sys::path::filename(Path).contains(".so."))
    return Language::Linker;
  return StringSwitch<std::optional<Language>>(sys::path::extension(Path))
      .Case(".cu", Language::Cuda)
      .Cases({".cpp", ".cc", ".cxx", ".C"}, Language::Cxx)
      .Case(".c", Language::C)
      .Cases({".o", ".obj", ".a", ".lib", ".so"}, Language::Linker)
      .Default(std::nullopt);
}

Expected<Options> Reader::finish() {
  if (!Unknown.empty() && !ForwardsUnknown)
    return unknownOption(Unknown.front().first);
  // The host compiler also links, and is given these flags then.
  for (const auto &[Arg, Position] : reverse(Unknown))
    Opts.HostFlags.insert(Opts.HostFlags.begin() + Position, Arg);
  for (Options::Input &Input : Opts.Inputs) {
    std::optional<Language> Kind = languageOf(Input.Path);
    if (Forced && Kind != Language::Linker)
      Kind = Forced;
    if (!Kind)
      return fail("cannot tell the language of '{0}' from its name; say it "
                  "with -x cu, -x c++ or -x c",
                  Input.Path);
    Input.Kind = *Kind;
  }
  if (Opts.Targets.empty())
    Opts.Targets = {Target::Portable, Target::Native, Target::Cpu};
  if (Opts.Architectures.empty())
    Opts.Architectures.push_back(OldestArch);
  sort(Opts.Architectures);
  Opts.Architectures.erase(unique(Opts.Architectures),
                           Opts.Architectures.end());
  return std::move(Opts);
}

Expected<Options> parseOptions(ArrayRef<std::string> Args,
                               StringRef Directory) {
  Reader In{Directory};
  if (Error E = In.read(Args))
    return E;
  return In.finish();
}

void printOptions(raw_ostream &OS) {
  for (const Row &R : Table)
    if (!R.Help.empty())
      OS << formatv("  -{0}, --{1}{2}\n      {3}\n", R.Short, R.Long,
                    R.Takes == Form::Flag ? "" : " VALUE", R.Help);
  OS << "Options that only tune NVIDIA's tools are accepted and ignored.\n";
}

unsigned Options::cudaArch() const {
  return Architectures.empty()
             ? OldestArch
             : std::clamp(Architectures.back(), OldestArch, NewestArch);
}

Strings Options::macros(Language Kind) const {
  const bool IsCuda = Kind == Language::Cuda;
  const std::pair<bool, std::string> Rows[] = {
      {IsCuda, "__CUDACC__=1"},
      {true, "__NVCC__=1"},
      {true, "__CUDACC_VER_MAJOR__=13"},
      {true, "__CUDACC_VER_MINOR__=0"},
      {true, "__CUDACC_VER_BUILD__=88"},
      {true, "__CUDA_ARCH_LIST__=" + utostr(cudaArch())},
      {PerThreadStream, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1"},
      {IsCuda && Relocatable, "__CUDACC_RDC__=1"},
      {IsCuda && DeviceDebug, "__CUDACC_DEBUG__=1"},
      {IsCuda && ExtendedLambda, "__CUDACC_EXTENDED_LAMBDA__=1"},
      {IsCuda && RelaxedConstexpr, "__CUDACC_RELAXED_CONSTEXPR__=1"},
  };
  Strings Macros;
  for (const auto &[Applies, Macro] : Rows)
    if (Applies)
      Macros.push_back(Macro);
  return Macros;
}

Strings Options::hostFlags(Language Kind) const {
  Strings Flags;
  if (Kind != Language::C)
    Flags.push_back("-std=" + Standard);
  append_range(Flags, Preprocessor);
  append_range(Flags, HostFlags);
  if (Kind == Language::Cuda) {
    // For `#pragma unroll`. Before GCC 13, no pragma can turn this warning off.
    Flags.emplace_back("-Wno-unknown-pragmas");
    return Flags;
  }
  for (const std::string &Macro : macros(Kind))
    Flags.push_back("-D" + Macro);
  for (const std::string &Header : PreIncludes)
    append_values(Flags, "-include", Header);
  return Flags;
}

} // namespace cuclid
