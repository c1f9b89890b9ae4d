#include "Driver/MakeRule.h"

using namespace llvm;

namespace cuclid {

/// The characters that a backslash must precede.
constexpr StringLiteral Special = " \t#";

std::string escapeForMake(StringRef Path) {
  std::string Text;
  for (char C : Path) {
    if (C == '$')
      Text += '$';
    else if (Special.contains(C))
      Text += '\\';
    Text += C;
  }
  return Text;
}

std::string writeMakeRule(StringRef Target, ArrayRef<std::string> Files,
                          bool Phony) {
  std::string Text = Target.str() + " :";
  for (const std::string &File : Files)
    Text += (&File == Files.data() ? " " : " \\\n    ") + escapeForMake(File);
  Text += '\n';
  if (Phony && !Files.empty())
    for (const std::string &File : Files.drop_front())
      Text += '\n' + escapeForMake(File) + ":\n";
  return Text;
}

Strings readMakeRule(StringRef Text) {
  Strings Files(1);
  for (Text = Text.split(':').second; !Text.empty() && Text[0] != '\n';) {
    if (Text.consume_front("\\\n") || Text.consume_front(" ")) {
      Files.emplace_back();
      continue;
    }
    if (Text.starts_with("$$") ||
        (Text.size() > 1 && Text[0] == '\\' && Special.contains(Text[1])))
      Text = Text.drop_front();
    Files.back() += Text[0];
    Text = Text.drop_front();
  }
  erase(Files, "");
  return Files;
}

} // namespace cuclid
