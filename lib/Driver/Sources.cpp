#include "Driver/Sources.h"
#include "Driver/MakeRule.h"
#include "Driver/Translate.h"
#include "Driver/Verifying.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

using Language = Options::Language;
using Phase = Options::Phase;

/// Runs the host compiler over \p Source. Returns the files that it read, if
/// this job needs them.
static Expected<Strings> runCompiler(Job &J, ArrayRef<std::string> Flags,
                                     const Options::Input &Source,
                                     StringRef Output) {
  const Options &Opts = J.Opts;
  Command C(J.Compiler);
  C.add(Flags).add(compileFlags(J.Kit, Opts, Source.Kind));
  // The device link reads sections and symbols, which LTO objects hide.
  if (Source.Kind == Language::Cuda &&
      (Opts.Relocatable || Opts.Last == Phase::DeviceLink))
    C.add({"-fno-lto"});
  C.add({"-x", Source.Kind == Language::C ? "c" : "c++", Source.Path, "-o",
         Output.str()});

  std::string Rule;
  if (!Opts.DryRun &&
      (Opts.WriteDependencies || Opts.Last == Phase::Preprocess ||
       Opts.Last == Phase::Dependencies)) {
    Rule = J.newPath("read.d");
    C.add(
        {Opts.SystemDependencies ? "-MD" : "-MMD", "-MF", Rule, "-MT", "read"});
  }
  if (Error E = J.run(C))
    return E;
  if (Rule.empty())
    return Strings();
  Expected<std::string> Text = readFile(Rule);
  if (!Text)
    return Text.takeError();
  return readMakeRule(*Text);
}

/// Each of the user's files once, in order.
static Strings distinctFiles(const Job &J, Strings Files) {
  StringSet<> Seen;
  erase_if(Files, [&](StringRef Path) {
    return J.isScratch(Path) ||
           !Seen.insert(sys::path::remove_leading_dotslash(Path)).second;
  });
  return Files;
}

Expected<Strings> compileGenerated(Job &J, const HostCode &Code,
                                   StringRef Folder, StringRef Object) {
  for (const auto &[Name, Text] : Code.Files) {
    std::string Path = joinPath(Folder, Name);
    if (Error E = makeFolder(sys::path::parent_path(Path)))
      return E;
    if (Error E = writeFile(Path, Text))
      return E;
  }
  Strings Flags = Code.Flags;
  // The same source must give the same object, whatever the scratch folder.
  append_values(Flags, ("-fdebug-prefix-map=" + Folder + "=.").str(),
                J.Opts.HostCodeOnly ? "-E" : "-c");
  return runCompiler(
      J, Flags, {joinPath(Folder, Code.Files[0].Path), Language::Cuda}, Object);
}

static Expected<Strings> compileCuda(Job &J, const std::string &Path,
                                     StringRef Object) {
  // CMake takes its default architecture from this line.
  J.announce("translate " + Command(Path).text() + " -arch compute_" +
             Twine(J.Opts.Architectures.back() / 10));
  TranslateSettings Settings{.OutputDir = J.newPath("generated"),
                             .Targets = J.Opts.Targets};
  if (Error E = findKernels(J.Opts, Path).moveInto(Settings.KernelsFrom))
    return E;
  Translation T{.Host = {.Files = {{"translated.cpp", ""}}}};
  if (!J.Opts.DryRun)
    if (Error E = translateFile(Path, J.Kit, J.Opts, Settings).moveInto(T))
      return E;
  if (T.Device) {
    T.Device->Reference = std::move(T.Reference);
    T.Host.Files[0].Text += embedUnit(*T.Device);
  } else if (Error E = attachReference(J, {T.Reference}, T.Host)) {
    return E;
  }

  Expected<Strings> HostRead =
      compileGenerated(J, T.Host, Settings.OutputDir, Object);
  if (!HostRead)
    return HostRead.takeError();
  Strings Read = {Path};
  for (const FileRead &File : T.Read)
    if (!File.IsSystem || J.Opts.SystemDependencies)
      Read.push_back(File.Path);
  append_range(Read, *HostRead);
  append_range(Read, verifyingDependencies(J));
  return distinctFiles(J, std::move(Read));
}

Expected<Strings> compileSource(Job &J, const Options::Input &Source,
                                StringRef Object) {
  if (Source.Kind == Language::Cuda)
    return compileCuda(J, Source.Path, Object);
  return runCompiler(J, {"-c"}, Source, Object);
}

static Expected<Preprocessed> preprocessWith(Job &J, Strings Flags,
                                             const Options::Input &Source) {
  std::string Output = J.newPath("source.i");
  Flags.push_back("-E");
  Preprocessed Result;
  if (Error E = runCompiler(J, Flags, Source, Output).moveInto(Result.Read))
    return E;
  if (!J.Opts.DryRun)
    if (Error E = readFile(Output).moveInto(Result.Text))
      return E;
  return Result;
}

Expected<Preprocessed> preprocessSource(Job &J, const Options::Input &Source) {
  if (Source.Kind != Language::Cuda)
    return preprocessWith(J, {}, Source);

  Strings Flags = {"-include", joinPath(J.Kit.includeDir(), "cuda_runtime.h")};
  for (const std::string &Header : J.Opts.PreIncludes)
    append_values(Flags, "-include", Header);
  for (const std::string &Macro : J.Opts.macros(Language::Cuda))
    Flags.push_back("-D" + Macro);
  Preprocessed Host, Device;
  if (Error E = preprocessWith(J, Flags, Source).moveInto(Host))
    return E;
  append_values(Flags, "-w",
                "-D__CUDA_ARCH__=" + std::to_string(J.Opts.cudaArch()));
  if (Error E = preprocessWith(J, Flags, Source).moveInto(Device))
    return E;

  raw_string_ostream OS(Device.Text);
  for (const std::string &Path : Host.Read)
    if (!is_contained(Device.Read, Path)) {
      Device.Read.push_back(Path);
      OS << "# 1 \"" << Path << "\"\n";
    }
  OS << "#pragma cuclid host_view \"" << digest(Host.Text) << "\"\n";
  return Device;
}

} // namespace cuclid
