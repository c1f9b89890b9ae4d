#include "Driver/Process.h"
#include "Driver/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace llvm;

namespace cuclid {

Command &Command::add(ArrayRef<std::string> More) {
  append_range(Words, More);
  return *this;
}

std::string Command::text() const {
  std::string Text;
  raw_string_ostream OS(Text);
  ListSeparator Space(" ");
  for (StringRef Word : Words) {
    OS << Space;
    if (!Word.empty() && all_of(Word, [](char C) {
          return isAlnum(C) || StringRef("+,-./:=@_").contains(C);
        }))
      OS << Word;
    else
      OS << '\'' << join(split(Word, '\''), "'\\''") << '\'';
  }
  return Text;
}

Error Command::run(StringRef Log) const {
  SmallVector<StringRef> Args(Words.begin(), Words.end());
  SmallVector<std::optional<StringRef>> Redirects;
  std::optional<SmallVector<StringRef>> Environment;
  if (!Log.empty()) {
    Redirects = {std::nullopt, std::nullopt, Log};
    Environment = {"LC_ALL=C"};
    for (char **Entry = environ; *Entry; ++Entry)
      if (!StringRef(*Entry).starts_with("LC_ALL="))
        Environment->push_back(*Entry);
  }
  std::string Why;
  int Status =
      sys::ExecuteAndWait(Args[0], Args, Environment, Redirects,
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Why);
  if (Status < 0)
    return failure("'" + Args[0] + "' failed: " + Why);
  return Status ? reportedFailure() : Error::success();
}

Error Command::replaceProcess(StringRef Name) const {
  Strings Copy = Words;
  Copy[0] = Name;
  std::vector<char *> Args;
  for (std::string &Word : Copy)
    Args.push_back(Word.data());
  Args.push_back(nullptr);
  outs().flush();
  execv(Words[0].c_str(), Args.data());
  return failure("cannot run '" + Words[0] + "': " + sys::StrError());
}

Expected<std::string> findProgram(StringRef Name, StringRef Hint) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  if (!Path || !sys::fs::can_execute(*Path))
    return failure("cannot find the program '" + Name + "'", Hint);
  return *Path;
}

} // namespace cuclid
