// A database does not say what is linked with what. Each `main` starts a
// program, and takes the files that are nearer to it than to any other. The
// programs also link a static library of all the files without a `main`, so the
// linker finds what that guess has missed.
#include "Port/Project.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static size_t sharedFolders(StringRef A, StringRef B) {
  return A.take_front(std::ranges::mismatch(A, B).in1 - A.begin()).count('/');
}

static auto nearness(const SourceUnit &A, const SourceUnit &B) {
  return std::tuple(A.Arguments == B.Arguments,
                    sharedFolders(A.Object, B.Object),
                    sharedFolders(A.Source, B.Source),
                    A.Opts.Preprocessor == B.Opts.Preprocessor);
}

static std::string programName(const Project &Whole, size_t Main,
                               ArrayRef<size_t> Mains) {
  const SourceUnit &Unit = Whole.Units[Main];
  if (Unit.Object.empty() && !Unit.Opts.Output.empty())
    return sys::path::filename(Unit.Opts.Output).str();
  // As in CMakeFiles/NAME.dir/main.cu.o
  if (auto [Before, Rest] = StringRef(Unit.Object).rsplit("/CMakeFiles/");
      Rest.contains(".dir/"))
    return Rest.split(".dir/").first.str();
  const StringRef Stem = sys::path::stem(Unit.Source);
  const StringRef Folder = sys::path::parent_path(Unit.Source);
  const bool HasNamesake = any_of(Mains, [&](size_t Other) {
    StringRef Source = Whole.Units[Other].Source;
    return Source != Unit.Source && sys::path::stem(Source) == Stem;
  });
  return HasNamesake && Folder != Whole.Root
             ? (sys::path::filename(Folder) + "_" + Stem).str()
             : Stem.str();
}

/// The program that \p Unit is clearly a part of, if there is one.
static BuildTarget *nearestProgram(const Project &Whole, size_t Unit,
                                   MutableArrayRef<BuildTarget> Programs) {
  auto Score = [&](const BuildTarget &Program) {
    return nearness(Whole.Units[Unit], Whole.Units[Program.Units.front()]);
  };
  BuildTarget *Best = std::ranges::max_element(Programs, {}, Score);
  if (Programs.empty() || std::ranges::count(Programs, Score(*Best), Score) > 1)
    return nullptr;
  // Two configurations of one file may define the same things.
  return any_of(Best->Units,
                [&](size_t Other) {
                  return Whole.Units[Other].Source == Whole.Units[Unit].Source;
                })
             ? nullptr
             : Best;
}

void guessPrograms(const Project &Whole, Configuration &Build,
                   function_ref<UnitTraits(size_t)> TraitsOf) {
  DenseSet<size_t> Placed;
  for (const BuildTarget &Target : Build.Targets)
    Placed.insert_range(Target.Units);
  std::vector<size_t> Mains, Others;
  for (size_t Unit : Build.Units)
    if (!Placed.contains(Unit))
      (TraitsOf(Unit).DefinesMain ? Mains : Others).push_back(Unit);

  const size_t First = Build.Targets.size();
  for (size_t Main : Mains) {
    const std::string Name =
        newTargetName(Build, programName(Whole, Main, Mains));
    Build.Targets.push_back({Name, BuildTarget::Executable, Name, {Main}});
  }
  const auto Programs = MutableArrayRef(Build.Targets).drop_front(First);
  BuildTarget Library{.Name = newTargetName(Build, "common"),
                      .Kind = BuildTarget::StaticLibrary};
  for (size_t Unit : Others) {
    BuildTarget *Program = nearestProgram(Whole, Unit, Programs);
    if (Program)
      Program->Units.push_back(Unit);
    // The programs that turn out not to need a failed file can still be built.
    if (TraitsOf(Unit).HasFailed && !Mains.empty())
      continue;
    // All the device code of a library is linked, whether it is needed or not.
    if (!Program || (Mains.size() > 1 && !Whole.Units[Unit].Opts.Relocatable))
      Library.Units.push_back(Unit);
  }
  for (BuildTarget &Program : Programs) {
    if (!Library.Units.empty())
      Program.Links.push_back({Library.Name, /*IsTarget=*/true});
    for (const std::string &Flag :
         Whole.Units[Program.Units.front()].Opts.LinkFlags)
      Program.Links.push_back({Flag});
    Program.Links.push_back({"-lm"});
  }
  Library.OutputName = Library.Name;
  if (!Library.Units.empty())
    Build.Targets.push_back(std::move(Library));
}

} // namespace cuclid
