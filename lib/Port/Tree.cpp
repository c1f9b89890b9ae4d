#include "Port/Tree.h"
#include "Driver/Failure.h"
#include "Port/Merge.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

/// How alike two files must be for one to count as the other, renamed.
constexpr double MinLikeness = 0.6;

Tree::~Tree() {
  if (IsOpen)
    Files.tidy();
}

Error Tree::open() {
  if (!OnlyCompares)
    if (Error E = Files.openForWriting())
      return E;
  IsOpen = !OnlyCompares;
  return readManifest(Files.own("manifest")).moveInto(Earlier);
}

Error Tree::add(const std::string &Path, StringRef Text, Lineage From,
                bool IsExecutable) {
  auto [Entry, IsNew] = Planned.try_emplace(
      Path, Generated{digest(Text), Text.size(), std::move(From)});
  const Generated &Row = Entry->second;
  if (!IsNew)
    return failure("two files of the tree would be named '" + Path + "'",
                   "rename the project's file of that name");
  auto Old = Earlier.find(Path);
  if (Old == Earlier.end() || Old->second.Digest != Row.Digest ||
      !Old->second.From.isLike(Row.From) ||
      !sys::fs::exists(Files.inTree(Path)))
    Changed.insert(Path);
  if (IsExecutable)
    Executables.insert(Path);
  return OnlyCompares || (!Changed.contains(Path) && Files.hasBase(Row))
             ? Error::success()
             : Files.keepBase(Row, Text);
}

void Tree::keepEarlier(function_ref<bool(const Lineage &)> Wanted) {
  for (const auto &[Path, Row] : Earlier)
    if (Wanted(Row.From))
      Planned.try_emplace(Path, Row);
}

Strings Tree::differences() const {
  if (Files.hasUnfinishedUpdate())
    return {"the last update was cut short"};
  if (Earlier.empty())
    return {"there is no ported tree"};
  Strings Lines;
  for (const std::string &Path : Changed)
    if (Planned.at(Path).From.Role != ExtraRole)
      Lines.push_back(Path + (sys::fs::exists(Files.inTree(Path))
                                  ? " is out of date"
                                  : " is missing"));
  for (const auto &[Path, Row] : Earlier)
    if (!Planned.contains(Path) && Row.From.Role != ExtraRole)
      Lines.push_back(Path + " has no source any more");
  return Lines;
}

/// Decides what becomes of each file.
class Tree::Update {
public:
  Update(Tree &Whole, const std::set<std::string> &Kept)
      : Whole(Whole), Files(Whole.Files), Kept(Kept) {}

  Expected<TreeChanges> run() {
    if (Error E = Files.clearConflicts())
      return E;
    for (const auto &[Path, Row] : Whole.Earlier)
      if (!continues(Path) && isEdited(Path))
        Orphans.insert(Path);
    findHeirs();
    Error Obstacles = Error::success();
    for (const std::string &Path : Whole.Changed)
      Obstacles = joinErrors(std::move(Obstacles), write(Path));
    for (const auto &[Path, Row] : Whole.Earlier)
      if (!continues(Path))
        Obstacles = joinErrors(std::move(Obstacles), retire(Path));
    if (Obstacles)
      return joinErrors(std::move(Obstacles), failure("the tree is as it was"));
    if (Error E = Files.commit(Whole.Planned))
      return E;
    return std::move(Changes);
  }

private:
  /// Is the file at this path made from the same thing as before?
  bool continues(const std::string &Path) const {
    auto Old = Whole.Earlier.find(Path), New = Whole.Planned.find(Path);
    return Old != Whole.Earlier.end() && New != Whole.Planned.end() &&
           Old->second.From.isLike(New->second.From);
  }

  /// A file that version control has only given other line ends is not edited.
  bool isEdited(const std::string &Path) const {
    if (!sys::fs::exists(Files.inTree(Path)))
      return false;
    const auto Text = expectedToOptional(readFile(Files.inTree(Path)));
    const std::string &Digest = Whole.Earlier.at(Path).Digest;
    return !Text ||
           (digest(*Text) != Digest && digest(plainText(*Text)) != Digest);
  }

  double likenessOf(const std::string &Old, const std::string &New) const {
    const Generated &From = Whole.Earlier.at(Old), &To = Whole.Planned.at(New);
    if (!From.From.hasRoleOf(To.From))
      return 0;
    // Among equals, the one that has only moved to another folder.
    return likeness(Files.base(From).value_or(""),
                    Files.base(To).value_or("")) +
           1e-6 * (sys::path::filename(Old) == sys::path::filename(New));
  }

  /// The one of \p Paths that scores best, if there is just one.
  static std::optional<std::string>
  best(ArrayRef<std::string> Paths,
       function_ref<double(const std::string &)> Score) {
    std::multimap<double, std::string, std::greater<>> Ranked;
    for (const std::string &Path : Paths)
      Ranked.emplace(Score(Path), Path);
    if (Ranked.empty() || Ranked.begin()->first < MinLikeness ||
        Ranked.count(Ranked.begin()->first) > 1)
      return std::nullopt;
    return Ranked.begin()->second;
  }

  /// A new file inherits the edits of an older one from the same source, or of
  /// one whose source seems to have been renamed.
  void findHeirs() {
    std::multimap<StringRef, std::string> BySource;
    for (const auto &[Path, Row] : Whole.Earlier)
      BySource.emplace(Row.From.Source, Path);
    Strings Unrelated;
    for (const std::string &Path : Whole.Changed) {
      if (continues(Path))
        continue;
      const Lineage &From = Whole.Planned.at(Path).From;
      Strings Kin;
      for (const auto &[Source, Old] :
           make_range(BySource.equal_range(From.Source)))
        if (Whole.Earlier.at(Old).From.isLike(From))
          Kin.push_back(Old);
      const auto Old = best(Kin, [&](const std::string &Each) {
        return MinLikeness + likenessOf(Each, Path);
      });
      if (Kin.empty())
        Unrelated.push_back(Path);
      else if (Old && isEdited(*Old))
        inherit(Path, *Old);
    }
    for (const std::string &Old : std::set(Orphans))
      if (auto New = best(Unrelated, [&](const std::string &Each) {
            return likenessOf(Old, Each);
          })) {
        inherit(*New, Old);
        erase(Unrelated, *New);
      }
  }

  void inherit(const std::string &New, const std::string &Old) {
    if (Kept.contains(Old) || Kept.contains(New))
      return;
    Ancestors[New] = Old;
    Orphans.erase(Old);
  }

  Error write(const std::string &Path) {
    const std::string Now = digestFile(Files.inTree(Path));
    const Generated &Row = Whole.Planned.at(Path);
    if (Kept.contains(Path) || (Now == Row.Digest && !Ancestors.contains(Path)))
      return Error::success();
    if (Now != Row.Digest && sys::fs::exists(Files.inTree(Path)) &&
        !Whole.Earlier.contains(Path))
      return failure("'" + Files.inTree(Path) + "' is not from Cuclid",
                     "move it away, or add --keep '" + Path +
                         "' to have it count as your edit of that file");
    std::optional<std::string> Text = Files.base(Row);
    if (!Text)
      return failure("cannot read back the new text of '" + Path + "'");
    if (continues(Path) && isEdited(Path))
      Ancestors[Path] = Path;
    if (auto Old = Ancestors.find(Path); Old != Ancestors.end())
      if (Error E = merge(Old->second, Path, *Text))
        return E;
    if (digest(*Text) == Now)
      return Error::success();
    ++Changes.Written;
    return Files.write(Path, Now, *Text, Whole.Executables.contains(Path));
  }

  /// Brings the edits of the file \p Old into \p Text, which is for \p New.
  Error merge(const std::string &Old, const std::string &New,
              std::string &Text) {
    const std::string Hint = formatv(
        "make '{0}' what it should be, and port again with --keep '{1}'; or "
        "delete '{2}' to take the new text",
        Files.inTree(New), New, Files.inTree(Old));
    std::string Edited;
    if (Error E = readFile(Files.inTree(Old)).moveInto(Edited))
      return E;
    const auto Base = Files.base(Whole.Earlier.at(Old));
    if (!Base || StringRef(Text).contains('\0') ||
        StringRef(Edited).contains('\0'))
      return failure("'" + Files.inTree(Old) +
                         "' was edited and its source has changed, but " +
                         (Base ? "it is not text" : "its record is lost"),
                     Hint);
    Expected<Merged> Result = mergeEdits(
        *Base, Edited, Text, New.ends_with(".cl"), Files.own("pending"));
    if (!Result)
      return Result.takeError();
    Text = std::move(Result->Text);
    if (!Result->HasConflicts) {
      Changes.Merged.push_back(New);
      return Error::success();
    }
    std::string Marked;
    if (Error E = Files.showConflict(New, Text).moveInto(Marked))
      return E;
    return failure("'" + Files.inTree(Old) +
                       "' was edited where its source has changed too; '" +
                       Marked + "' shows both",
                   Hint);
  }

  Error retire(const std::string &Path) {
    if (Kept.contains(Path))
      return Error::success();
    if (Orphans.contains(Path))
      return failure("'" + Files.inTree(Path) +
                         "' was edited, but is no longer made from any source",
                     "delete it, or port again with --keep '" + Path +
                         "' to make it your own");
    if (!Whole.Planned.contains(Path)) {
      ++Changes.Removed;
      Files.remove(Path, digestFile(Files.inTree(Path)));
    }
    return Error::success();
  }

  Tree &Whole;
  Store &Files;
  const std::set<std::string> &Kept;
  /// The edited files that have lost their source, and have no heir.
  std::set<std::string> Orphans;
  /// The edited file that each planned one takes its edits from.
  std::map<std::string, std::string> Ancestors;
  TreeChanges Changes;
};

Expected<TreeChanges> Tree::commit(const std::set<std::string> &Kept) {
  return Update(*this, Kept).run();
}

} // namespace cuclid
