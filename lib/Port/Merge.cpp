#include "Port/Merge.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

std::string plainText(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  return join(to_vector(split(Text, "\r\n")), "\n");
}

Expected<Merged> mergeEdits(StringRef Base, StringRef Edited, StringRef New,
                            StringRef Scratch) {
  std::string Program;
  if (Error E = findProgram("diff3", "install diffutils").moveInto(Program))
    return E;
  Command Merge(Program);
  Merge.add({"--merge", "--text", "--show-overlap", "--label=your edit",
             "--label=ported before", "--label=ported now"});
  for (auto [Index, Text] : enumerate(std::array{Edited, Base, New})) {
    const std::string Path = joinPath(Scratch, "merge" + Twine(Index));
    // A last line without an end would run into a marker.
    std::string Lines = plainText(Text);
    if (!Lines.empty() && !Lines.ends_with('\n'))
      Lines += '\n';
    if (Error E = writeFile(Path, Lines))
      return E;
    Merge.add({Path});
  }
  int Status = 0;
  std::string Text;
  if (Error E = Merge.output(Status).moveInto(Text))
    return E;
  if (Status > 1)
    return failure("cannot merge: " + StringRef(Text).rtrim());
  if (Edited.contains("\r\n"))
    Text = join(to_vector(split(Text, '\n')), "\r\n");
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
