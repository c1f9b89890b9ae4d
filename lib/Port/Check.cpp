#include "Port/Check.h"
#include "Host/Conditionals.h"
#include "IR/Text.h"
#include "Port/Paths.h"
#include "Port/Unit.h"
#include "Project/Workers.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuclid {
namespace {

/// What a worker found out about one unit.
struct Checked {
  FileFacts Facts;
  /// Under -rdc, the lowered IR and the link names that it defines.
  std::string Device;
  Strings Defined;
  /// The `#if` branches that are active for it.
  Strings Taken;
  const SourceUnit *Unit = nullptr;
};

bool fromJSON(const json::Value &Value, Checked &Result, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("facts", Result.Facts) &&
         Fields.map("defined", Result.Defined) &&
         Fields.map("taken", Result.Taken);
}

} // namespace

/// The IR holds the user's bytes, so it goes after the JSON and not in it.
static std::string encode(const Checked &Result) {
  json::Object Fields{
      {"facts", Result.Facts},
      {"defined", json::Array(map_range(Result.Defined, asUTF8))},
      {"taken", Result.Taken}};
  return formatv("{0}\n{1}", json::Value(std::move(Fields)), Result.Device);
}

static Checked decode(const SourceUnit &Unit, Expected<std::string> Answer) {
  if (!Answer)
    return {failedFacts(Unit.Source, toString(Answer.takeError()))};
  auto [Fields, Device] = StringRef(*Answer).split('\n');
  Checked Result = cantFail(json::parse<Checked>(Fields));
  Result.Device = Device;
  Result.Unit = &Unit;
  return Result;
}

/// The link names that \p M leaves to other files, or those that it defines.
static Strings linkNames(const ir::Module &M, bool Extern) {
  Strings Names;
  auto Add = [&](const auto &Symbols) {
    for (const auto *Symbol : Symbols)
      if (Symbol->IsExtern == Extern)
        Names.push_back(Symbol->LinkName);
  };
  Add(M.Functions);
  Add(M.Variables);
  return Names;
}

static std::string branchKey(StringRef Path, size_t Line) {
  return asUTF8(Path) + ":" + std::to_string(Line);
}

static Strings takenBranches(const Readings &Read) {
  Strings Taken;
  for (const Reading &File : Read.Files) {
    if (File.IsSystem)
      continue;
    const std::string Text =
        expectedToOptional(readFile(File.Path)).value_or("");
    const std::vector<Branch> Branches = branchesOf(Text);
    for (const Branch &B : drop_begin(Branches))
      if (!B.isSkipped(File.Skipped))
        Taken.push_back(
            branchKey(File.Path,
                      StringRef(Text).take_front(B.Directive).count('\n') + 1));
  }
  return Taken;
}

static Checked checkAlone(const SourceUnit &Unit, const Layout &Places,
                          const Toolkit &Kit) {
  PortedUnit Ported = portUnit(Unit, Places, Kit);
  Checked Result{Ported.facts(), std::move(Ported.Device.Text)};
  Result.Taken = takenBranches(Ported.Read);
  if (!Result.Device.empty()) {
    ir::Module M;
    cantFail(ir::readText(Result.Device, M));
    Result.Defined = linkNames(M, /*Extern=*/false);
  }
  return Result;
}

namespace {

/// A branch that one unit skips is ported all the same if another takes it, so
/// the warnings of inactive branches wait for the last unit.
class InactiveBranches {
public:
  void holdBack(Checked &Result) {
    Taken.insert_range(std::exchange(Result.Taken, {}));
    erase_if(Result.Facts.Messages, [&](const Diagnostic &D) {
      if (D.Id == Diag::UnportedBranch)
        Held.try_emplace(branchKey(realFile(D.Where.File), D.Where.Line),
                         FileFacts{.Source = Result.Facts.Source,
                                   .Result = Outcome::Unchanged,
                                   .Messages = {D}});
      return D.Id == Diag::UnportedBranch;
    });
  }

  void release(function_ref<void(const FileFacts &)> Use) const {
    for (const auto &[Key, Facts] : Held)
      if (!Taken.contains(Key))
        Use(Facts);
  }

private:
  StringSet<> Taken;
  std::map<std::string, FileFacts> Held;
};

/// The units that wait for a device link.
class Relocatables {
public:
  void add(Checked Result) {
    for (const std::string &Name : Result.Defined)
      Definers[Name].push_back(All.size());
    All.push_back(std::move(Result));
  }

  /// Compiles the kernels of one unit.
  FileFacts link(size_t Index) const {
    FileFacts Facts = All[Index].Facts;
    ir::Module M;
    if (Error E = load(Index, M))
      return failedFacts(Facts.Source, toString(std::move(E)));
    Diagnostics Diags;
    for (const Diagnostic &D : Facts.Messages)
      Diags.add(D);
    compile(std::move(M), {.Format = false}, Diags);
    return gatherFacts(Facts.Source, Diags, std::move(Facts.Kernels));
  }

  std::vector<Checked> All;

private:
  /// Takes other units as a linker takes an archive's members.
  Error load(size_t Index, ir::Module &M) const {
    cantFail(ir::readText(All[Index].Device, M));
    const DenseSet<const ir::Function *> Own(from_range, M.Functions);
    DenseSet<size_t> Loaded = {Index};
    while (std::optional<size_t> Next = nextNeeded(M, Index, Loaded)) {
      Loaded.insert(*Next);
      if (Error E = ir::readText(All[*Next].Device, M))
        return E;
    }
    erase_if(M.Functions, [&](const ir::Function *F) {
      return F->IsKernel && !Own.contains(F);
    });
    return Error::success();
  }

  std::optional<size_t> nextNeeded(const ir::Module &M, size_t Index,
                                   const DenseSet<size_t> &Loaded) const {
    // The objects of one program lie together.
    auto Nearness = [&](size_t Other) {
      const SourceUnit &A = *All[Index].Unit, &B = *All[Other].Unit;
      return std::pair(
          std::ranges::mismatch(A.Object, B.Object).in1 - A.Object.begin(),
          std::ranges::mismatch(A.Source, B.Source).in1 - A.Source.begin());
    };
    for (const std::string &Name : linkNames(M, /*Extern=*/true))
      if (auto Found = Definers.find(Name); Found != Definers.end())
        if (size_t Nearest = std::ranges::max(Found->second, {}, Nearness);
            !Loaded.contains(Nearest))
          return Nearest;
    return std::nullopt;
  }

  StringMap<std::vector<size_t>> Definers;
};

} // namespace

Error checkUnits(const Toolkit &Kit, ArrayRef<SourceUnit> Given, unsigned Jobs,
                 function_ref<void(const FileFacts &)> Use) {
  // readProject would write a query into CMake's folder.
  Project Whole{.Root = "/"};
  Configuration Build;
  for (const SourceUnit &Unit : Given)
    Whole.add(Unit, Build);
  const Layout Places(Whole, Kit);
  const ArrayRef Units = Whole.Units;

  Batch Files{"Checking", {}, Jobs}, Links{"Linking", {}, Jobs};
  for (const SourceUnit &Unit : Units)
    Files.Names.push_back(Unit.Source);
  Relocatables Unlinked;
  InactiveBranches Inactive;
  if (Error E = runBatch(
          Files,
          [&](size_t I) { return encode(checkAlone(Units[I], Places, Kit)); },
          [&](size_t I, Expected<std::string> Answer) {
            Checked Result = decode(Units[I], std::move(Answer));
            Inactive.holdBack(Result);
            if (Result.Device.empty()) {
              Use(Result.Facts);
            } else {
              Links.Names.push_back(Units[I].Source);
              Unlinked.add(std::move(Result));
            }
            return Error::success();
          }))
    return E;
  Inactive.release(Use);
  return runBatch(
      Links, [&](size_t I) { return encode({Unlinked.link(I)}); },
      [&](size_t I, Expected<std::string> Answer) {
        Use(decode(*Unlinked.All[I].Unit, std::move(Answer)).Facts);
        return Error::success();
      });
}

} // namespace cuclid
