#include "Driver/Verifying.h"
#include "Driver/Failure.h"
#include "Driver/Translate.h"
#include "Verify/Reference.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static std::string verifierPath(const Toolkit &Kit) {
  return joinPath(Kit.libraryDir(), "libcuclid_verify.so");
}

static std::string literal(StringRef Bytes) {
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Bytes);
  // Older standards have trigraphs.
  return '"' + join(split(Escaped, '?'), "\\?") + '"';
}

static Expected<std::string> buildLibrary(Job &J,
                                          ArrayRef<std::string> Bitcodes) {
  Expected<std::string> Contents = compileReference(Bitcodes);
  if (!Contents)
    return failure(
        "cannot build the reference: " + toString(Contents.takeError()),
        "this is a bug in Cuclid; please report it with this source");
  std::string Object = J.newPath("reference.o"),
              Library = J.newPath("reference.so");
  if (Error E = writeFile(Object, *Contents))
    return E;
  if (Error E = J.run(Command(J.Compiler)
                          .add({"-shared", "-s", "-nostartfiles",
                                "-nodefaultlibs", "-Wl,-z,noseparate-code",
                                Object, "-lm", "-lgcc", "-o", Library})))
    return E;
  return readFile(Library);
}

static void addKernelFiles(StringRef Folder, Strings &Files) {
  for (StringRef Name : listFolder(Folder)) {
    std::string Path = joinPath(Folder, Name);
    if (Name.ends_with(".cl"))
      Files.push_back(Path);
    else if (!Name.starts_with(".") && !sys::fs::is_symlink_file(Path))
      addKernelFiles(Path, Files);
  }
}

static Strings kernelFiles(const Options &Opts) {
  Strings Files;
  if (!Opts.KernelsDir.empty())
    addKernelFiles(Opts.KernelsDir, Files);
  return Files;
}

/// Statements that give the runtime the helpers that --kernels has other
/// versions of. A translation has them in cuclid/, and a tree with its runtime.
static Expected<std::string> replaceHelpers(const Job &J) {
  std::string Statements;
  for (StringRef Path : kernelFiles(J.Opts)) {
    StringRef Name = sys::path::filename(Path);
    // The runtime that reads the log is the toolkit's, so its writer must be.
    if (Name == "log.cl" ||
        !is_contained(
            {joinPath(J.Opts.KernelsDir, "cuclid/" + Name),
             joinPath(J.Opts.KernelsDir, "cuclid/runtime/device/" + Name)},
            Path))
      continue;
    Expected<std::string> Text = readFile(Path);
    if (!Text)
      return Text.takeError();
    if (digest(*Text) != digestFile(joinPath(J.Kit.helperDir(), Name)))
      Statements += formatv("  replaceHelper({0}, {1});\n", literal(Name),
                            literal(*Text));
  }
  return Statements;
}

Error attachReference(Job &J, Strings Bitcodes, HostCode &Code) {
  erase(Bitcodes, "");
  if (Bitcodes.empty() || !Code.DefinesModule)
    return Error::success();
  std::string Library, Helpers;
  if (Error E = joinErrors(buildLibrary(J, Bitcodes).moveInto(Library),
                           replaceHelpers(J).moveInto(Helpers)))
    return E;
  Code.Files[0].Text += formatv(
      R"(
#include <cuclid/verify.h>
namespace cuclid {{
__attribute__((constructor(101))) static void registerReference() {{
  static const Verification Registered(&Code, {0}, {1}, {2});
{3}}
} // namespace cuclid
)",
      literal(verifierPath(J.Kit)), literal(Library), Library.size(), Helpers);
  return Error::success();
}

Strings verifyingDependencies(const Job &J) {
  Strings Files = kernelFiles(J.Opts);
  if (J.Opts.Verify)
    Files.push_back(verifierPath(J.Kit));
  return Files;
}

/// How well \p Stem in the folder fits \p Source; 0 if it does not. A ported
/// tree has the project's folders, and keeps `.cu` where a name was taken.
static size_t fitOf(StringRef Stem, StringRef Source) {
  StringRef Name = sys::path::filename(Stem);
  bool IsWhole = Name == sys::path::filename(Source);
  if (!IsWhole && Name != sys::path::stem(Source))
    return 0;
  auto Ours = std::next(sys::path::rbegin(Stem));
  auto Unlike = std::mismatch(Ours, sys::path::rend(Stem),
                              std::next(sys::path::rbegin(Source)),
                              sys::path::rend(Source));
  size_t Alike = 0;
  for (; Ours != Unlike.first; ++Ours)
    ++Alike;
  return 1 + IsWhole + 2 * Alike;
}

/// The same for a device link, which a tree names after its target.
static size_t fitOfLink(StringRef Stem, StringRef Output) {
  StringRef Name = sys::path::filename(Stem);
  if (!Name.consume_back(DeviceLinkStem))
    return 0;
  return 1 + (Name.rtrim('.') == sys::path::stem(Output));
}

Expected<std::string> findKernels(const Options &Opts, StringRef Source) {
  if (Opts.KernelsDir.empty())
    return "";
  if (!sys::fs::is_directory(Opts.KernelsDir))
    return failure(
        "--kernels names '" + Opts.KernelsDir + "', which is no folder",
        "name the folder that `cuclid translate` or `cuclid port` wrote");
  // A file without kernels has no OpenCL, and never looks for this.
  Strings Best = {joinPath(Opts.KernelsDir, Source.empty()
                                                ? StringRef(DeviceLinkStem)
                                                : sys::path::stem(Source))};
  size_t BestFit = 0;
  for (StringRef File : kernelFiles(Opts)) {
    StringRef Stem = File.drop_back(strlen(".cl"));
    size_t Fit = Source.empty() ? fitOfLink(Stem, Opts.Output)
                                : fitOf(Stem, absolutePath(Source));
    if (Fit > BestFit)
      Best.clear();
    if (Fit && Fit >= BestFit) {
      Best.push_back(Stem.str());
      BestFit = Fit;
    }
  }
  if (Best.size() > 1)
    return failure("the kernels could be those of '" + Best[0] +
                       ".cl' or of '" + Best[1] + ".cl'",
                   "give --kernels a folder that holds only one of them");
  return Best.front();
}

} // namespace cuclid
