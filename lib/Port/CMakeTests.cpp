#include "Port/CMakeTests.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {

/// CMake writes an argument bare, in quotes, or as [=[text]=].
static std::string takeArgument(StringRef &Text) {
  if (Text.consume_front("[")) {
    const std::string End = ("]" + Text.take_front(Text.find('[')) + "]").str();
    const auto [Inside, Rest] = Text.split('[').second.split(End);
    Text = Rest;
    return Inside.str();
  }
  const StringRef Ends = Text.consume_front("\"") ? "\"" : " )";
  std::string Argument;
  for (; !Text.empty() && !Ends.contains(Text.front()); Text = Text.substr(1)) {
    Text.consume_front("\\");
    Argument += Text.take_front();
  }
  Text.consume_front("\"");
  return Argument;
}

/// The name of the next command, and its arguments.
static std::pair<StringRef, Strings> takeCommand(StringRef &Text) {
  while ((Text = Text.ltrim()).starts_with('#'))
    Text = Text.split('\n').second;
  StringRef Name;
  std::tie(Name, Text) = Text.split('(');
  Strings Arguments;
  while (!(Text = Text.ltrim()).empty() && !Text.consume_front(")"))
    Arguments.push_back(takeArgument(Text));
  return {Name, Arguments};
}

std::vector<BuildTest> readCMakeTests(StringRef Folder) {
  const std::string Script =
      expectedToOptional(readFile(joinPath(Folder, "CTestTestfile.cmake")))
          .value_or("");
  std::vector<BuildTest> Tests;
  for (StringRef Rest = Script; !Rest.empty();) {
    const auto [Name, Words] = takeCommand(Rest);
    if (Name == "subdirs" && Words.size() == 1)
      append_range(Tests, readCMakeTests(joinPath(Folder, Words[0])));
    else if (Name == "add_test" && Words.size() > 1)
      Tests.push_back({Words[0], resolvePath(Folder, Words[1]),
                       Strings(Words.begin() + 2, Words.end())});
    else if (Name == "set_tests_properties" && !Tests.empty())
      for (size_t At = 2; At + 1 < Words.size(); At += 2)
        if (!Words[At].starts_with('_'))
          append_values(Tests.back().Properties, Words[At], Words[At + 1]);
  }
  return Tests;
}

} // namespace cuclid
