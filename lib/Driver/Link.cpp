#include "Driver/Link.h"
#include "Driver/Failure.h"
#include "Driver/Missing.h"
#include "Driver/Sources.h"
#include "Driver/Translate.h"
#include "Driver/Verifying.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuclid {

Strings findLibraries(const Options &Opts) {
  Strings Folders = flagValues(Opts.LinkFlags, "-L"), Found;
  if (auto Path = sys::Process::GetEnv("LIBRARY_PATH"))
    for (StringRef Folder : split(*Path, ':'))
      Folders.push_back(Folder.str());
  for (const std::string &Name : flagValues(Opts.LinkFlags, "-l")) {
    Strings Files = {"lib" + Name + ".so", "lib" + Name + ".a"};
    if (Name.starts_with(':'))
      Files = {Name.substr(1)};
    size_t Before = Found.size();
    for (size_t I = 0; I < Folders.size() && Found.size() == Before; ++I)
      for (StringRef File : Files)
        if (std::string Path = joinPath(Folders[I], File);
            sys::fs::exists(Path))
          Found.push_back(Path);
  }
  return Found;
}

static Expected<std::vector<RelocatableUnit>> findUnits(const Job &J,
                                                        Strings Files) {
  if (J.Opts.DryRun)
    return std::vector<RelocatableUnit>();
  append_range(Files, findLibraries(J.Opts));
  // Archives may also stand among the linker's flags, for --whole-archive.
  for (StringRef Flag : J.Opts.LinkFlags)
    for (StringRef Word : split(Flag, ','))
      if (Word.ends_with(".a") && sys::fs::exists(Word))
        Files.push_back(Word.str());
  return findUnlinkedUnits(Files);
}

static Error compileUnits(Job &J, ArrayRef<RelocatableUnit> Units,
                          StringRef Output) {
  TranslateSettings Settings{.OutputDir = J.newPath("generated"),
                             .Targets = J.Opts.Targets};
  if (Error E = findKernels(J.Opts, "").moveInto(Settings.KernelsFrom))
    return E;
  HostCode Code{.Files = {{"no_device_code.cpp", ""}}};
  if (!Units.empty())
    if (Error E = linkDeviceCode(Units, Settings).moveInto(Code))
      return E;
  Strings References;
  for (const RelocatableUnit &Unit : Units)
    References.push_back(Unit.Reference);
  if (Error E = attachReference(J, References, Code))
    return E;
  Code.Flags.push_back("-fPIC");
  return compileGenerated(J, Code, Settings.OutputDir, Output).takeError();
}

Error linkDevice(Job &J, const Strings &Objects, StringRef Output) {
  auto Units = findUnits(J, Objects);
  return Units ? compileUnits(J, *Units, Output) : Units.takeError();
}

static Strings runtimeFlags(const Job &J) {
  Strings Flags;
  if (J.Opts.Runtime == "static")
    Flags = {"-lcudart_static", "-lrt", "-lpthread", "-ldl"};
  else if (J.Opts.Runtime == "shared")
    Flags = {"-lcudart"};
  // -ccbin may name the C driver.
  if (!sys::path::filename(J.Compiler).contains("++"))
    append_values(Flags, "-lstdc++", "-lm");
  // The system's loader does not know our folder.
  if (any_of(flagValues(
                 to_vector(concat<const std::string>(Flags, J.Opts.LinkFlags)),
                 "-l"),
             [&](StringRef Name) {
               return sys::fs::exists(
                   joinPath(J.Kit.libraryDir(), "lib" + Name + ".so"));
             }))
    append_values(Flags, "-Xlinker", "-rpath", "-Xlinker", J.Kit.libraryDir());
  return Flags;
}

static Command linkCommand(const Job &J, const Strings &Objects,
                           StringRef Output) {
  Command C(J.Compiler);
  C.add({"-L" + J.Kit.libraryDir()}).add(J.Opts.HostFlags);
  // That option alone does not reach the -lstdc++ in our linker scripts.
  if (is_contained(
          concat<const std::string>(J.Opts.HostFlags, J.Opts.LinkFlags),
          "-static-libstdc++"))
    C.add({"-L" + joinPath(J.Kit.libraryDir(), "static-libstdc++")});
  if (J.Opts.Shared)
    C.add({"-shared"});
  C.add({"-o", Output.str()});
  if (J.Opts.RelocatableLink)
    return C.add({"-r", "-nostdlib"}).add(Objects).add(J.Opts.LinkFlags);
  // As with nvcc, the order of archives does not matter.
  return C.add({"-Wl,--start-group"})
      .add(Objects)
      .add(J.Opts.LinkFlags)
      .add(runtimeFlags(J))
      .add({"-Wl,--end-group"});
}

/// What the linker says when it lets the undefined names of a link pass.
static Expected<std::string> tryLink(Job &J, const Strings &Objects) {
  return linkCommand(J, Objects, J.newPath("trial"))
      .add({"-Wl,--no-undefined", "-Wl,--warn-unresolved-symbols"})
      .messages();
}

/// For --missing=abort: adds an object that defines the functions that we lack.
static Error addMissing(Job &J, Strings &Objects, Callers Known) {
  Expected<std::string> Messages = tryLink(J, Objects);
  return Messages ? defineMissing(J, *Messages, Known, Objects)
                  : Messages.takeError();
}

Error addMissingToObject(Job &J, const std::string &Object) {
  Strings Parts = {Object};
  if (Error E = addMissing(J, Parts, Callers::OneObject);
      E || Parts.size() == 1)
    return E;
  Parts.front() = J.newPath("caller.o");
  if (std::error_code Code = sys::fs::copy_file(Object, Parts.front()))
    return createFileError(Object, Code);
  return J.run(
      Command(J.Compiler).add({"-r", "-nostdlib", "-o", Object}).add(Parts));
}

Error linkHost(Job &J, const Strings &Objects, StringRef Output) {
  Strings All = Objects;
  std::vector<RelocatableUnit> Units;
  if (!J.Opts.NoDeviceLink)
    if (Error E = findUnits(J, Objects).moveInto(Units))
      return E;
  if (!Units.empty()) {
    All.insert(All.begin(), J.newPath(DeviceLinkStem + ".o"));
    if (Error E = compileUnits(J, Units, All.front()))
      return E;
  }
  if (J.Opts.AbortOnMissing && !J.Opts.DryRun)
    if (Error E = addMissing(J, All, Callers::WholeProgram))
      return E;
  return J.run(linkCommand(J, All, Output));
}

Error makeArchive(Job &J, const Strings &Objects, StringRef Output) {
  Expected<std::string> Archiver =
      findProgram(J.Opts.Archiver.empty() ? "ar" : J.Opts.Archiver,
                  "install binutils, or name an archiver with -arbin");
  if (!Archiver)
    return Archiver.takeError();
  // Appending to a new archive keeps objects that have the same base name.
  if (!J.Opts.DryRun)
    if (std::error_code Code = sys::fs::remove(Output))
      return createFileError(Output, Code);
  return J.run(Command(*Archiver)
                   .add({"qcs"})
                   .add(J.Opts.ArchiveFlags)
                   .add({Output.str()})
                   .add(Objects));
}

} // namespace cuclid
