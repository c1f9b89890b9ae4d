#include "Port/Merge.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"
#include "cuclid/text/KernelText.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cuclid {

constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

std::string plainText(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  return join(to_vector(split(Text, "\r\n")), "\n");
}

using Names = std::set<std::string_view>;

static Names definedInBoth(StringRef A, StringRef B) {
  const text::KernelText OfA(A), OfB(B);
  Names Both;
  for (const text::Definition &Each : OfA.definitions())
    if (!Each.Names.empty() && OfB.find(Each.Names.back()))
      Both.insert(Each.Names.back());
  return Both;
}

/// Starts each line with a tab, after the name of its definition if that is
/// among \p Lasting. Instances of a template differ in little but their names,
/// so when they change places, a plain merge takes an edit to the wrong one.
static std::string withOwners(StringRef Text, const Names &Lasting) {
  const text::KernelText Whole(Lasting.empty() ? "" : Text);
  ArrayRef Left = Whole.definitions();
  std::string Owned;
  while (!Text.empty()) {
    const auto [Line, Rest] = Text.split('\n');
    Left = Left.drop_while([&](const text::Definition &Each) {
      return StringRef(Each.text()).end() <= Line.begin();
    });
    if (!Left.empty() && Left.front().text().data() < Line.end() &&
        !Left.front().Names.empty() &&
        Lasting.contains(Left.front().Names.back()))
      Owned += Left.front().Names.back();
    Owned += ("\t" + Line + "\n").str();
    Text = Rest;
  }
  return Owned;
}

/// The markers of conflicts have no tab.
static std::string withoutOwners(StringRef Text, StringRef LineEnd) {
  return join(map_range(to_vector(split(Text, '\n')),
                        [](StringRef Line) {
                          return Line.contains('\t') ? Line.split('\t').second
                                                     : Line;
                        }),
              LineEnd);
}

Expected<Merged> mergeEdits(StringRef Base, StringRef Edited, StringRef New,
                            bool IsOpenCL, StringRef Scratch) {
  std::string Program;
  if (Error E = findProgram("diff3", "install diffutils").moveInto(Program))
    return E;
  Command Merge(Program);
  Merge.add({"--merge", "--text", "--show-overlap", "--label=your edit",
             "--label=ported before", "--label=ported now"});
  const Names Lasting = IsOpenCL ? definedInBoth(Base, New) : Names();
  for (auto [Index, Text] : enumerate(std::array{Edited, Base, New})) {
    const std::string Path = joinPath(Scratch, "merge" + Twine(Index));
    if (Error E = writeFile(Path, withOwners(plainText(Text), Lasting)))
      return E;
    Merge.add({Path});
  }
  int Status = 0;
  std::string Text;
  if (Error E = Merge.output(Status).moveInto(Text))
    return E;
  if (Status > 1)
    return failure("cannot merge: " + StringRef(Text).rtrim());
  Text = withoutOwners(Text, Edited.contains("\r\n") ? "\r\n" : "\n");
  if (Edited.starts_with(ByteOrderMark))
    Text.insert(0, ByteOrderMark);
  return Merged{std::move(Text), Status != 0};
}

static std::vector<StringRef> linesOfCode(StringRef Text) {
  std::vector<StringRef> Lines;
  for (StringRef Line : split(Text, '\n'))
    if (any_of(Line, isAlnum) && !Line.ltrim().starts_with("//"))
      Lines.push_back(Line.trim());
  sort(Lines);
  return Lines;
}

double likeness(StringRef A, StringRef B) {
  const std::vector<StringRef> OfA = linesOfCode(A), OfB = linesOfCode(B);
  std::vector<StringRef> Common;
  std::ranges::set_intersection(OfA, OfB, std::back_inserter(Common));
  return Common.empty() ? 0 : 2.0 * Common.size() / (OfA.size() + OfB.size());
}

} // namespace cuclid
