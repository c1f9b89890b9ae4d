#include "Driver/Export.h"
#include "Driver/Failure.h"
#include "Driver/Job.h"
#include "Driver/OutputFolder.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

/// The helpers get a folder, so that no name of theirs can be a user's too.
static Expected<std::vector<HostCode::File>> helperFiles(const Toolkit &Kit) {
  std::vector<HostCode::File> Files = {
      {"cuclid.cl", "#include \"cuclid/cuclid.cl\"\n"}};
  for (StringRef Name : listFolder(Kit.helperDir())) {
    if (!Name.ends_with(".cl"))
      continue;
    Expected<std::string> Text = readFile(joinPath(Kit.helperDir(), Name));
    if (!Text)
      return Text.takeError();
    Files.push_back({joinPath("cuclid", Name), *Text});
  }
  return Files;
}

static Error checkTranslatable(const Options &Opts) {
  if (Error E = checkInputs(Opts))
    return E;
  StringMap<StringRef> Stems;
  for (const auto &[Path, Kind] : Opts.Inputs) {
    if (Kind != Options::Language::Cuda)
      return failure(
          "'" + Path + "' is not a CUDA file",
          "plain C and C++ need no translation; if it is CUDA, add -x cu");
    if (auto [Other, IsNew] = Stems.try_emplace(sys::path::stem(Path), Path);
        !IsNew)
      return failure("'" + Other->second + "' and '" + Path +
                         "' would be written to the same files",
                     "translate each into a folder of its own");
  }
  return Error::success();
}

Expected<std::vector<Command>>
exportTranslations(const Toolkit &Kit, Options Opts,
                   const TranslateSettings &Settings, bool Force) {
  if (Error E = checkTranslatable(Opts))
    return E;
  Kit.takePrecedence(Opts);
  Opts.Verify = false; // Only a build makes the reference.
  // A file alone has nothing to link with, and reads better in one piece.
  Opts.Relocatable &= Opts.Inputs.size() > 1;

  OutputFolder Folder(Settings.OutputDir);
  std::vector<Command> Commands;
  auto Add = [&](StringRef Stem, HostCode Host) {
    Commands.push_back(
        Command("c++")
            .add(Host.Flags)
            .add(compileFlags(Kit, Opts, Options::Language::Cuda))
            .add({"-c", joinPath(Settings.OutputDir, Host.Files[0].Path)}));
    Folder.add(Stem, std::move(Host.Files));
  };

  Strings Sources;
  std::vector<RelocatableUnit> Units;
  Error Failures = Error::success();
  for (const Options::Input &Input : Opts.Inputs) {
    Expected<Translation> T = translateFile(Input.Path, Kit, Opts, Settings);
    if (!T) {
      Failures = joinErrors(std::move(Failures), T.takeError());
      continue;
    }
    for (const FileRead &File : T->Read)
      Sources.push_back(File.Path);
    if (T->Device)
      Units.push_back(std::move(*T->Device));
    Add(sys::path::stem(Input.Path), std::move(T->Host));
  }
  if (Failures)
    return Failures;

  if (!Units.empty()) {
    Expected<HostCode> Linked = linkDeviceCode(Units, Settings);
    if (!Linked)
      return Linked.takeError();
    Add(DeviceLinkStem, std::move(*Linked));
  }
  auto Helpers = helperFiles(Kit);
  if (!Helpers)
    return Helpers.takeError();
  Folder.add(".helpers", std::move(*Helpers));
  if (Error E = Folder.commit(Sources, Force))
    return E;
  return Commands;
}

} // namespace cuclid
