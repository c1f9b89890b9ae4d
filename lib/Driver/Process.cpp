#include "Driver/Process.h"
#include "Driver/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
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

static Expected<int> execute(const Strings &Words, StringRef Name,
                             std::optional<ArrayRef<StringRef>> Environment,
                             ArrayRef<std::optional<StringRef>> Redirects) {
  std::string Why;
  auto Args = to_vector_of<StringRef>(Words);
  Args[0] = Name;
  int Status =
      sys::ExecuteAndWait(Words[0], Args, Environment, Redirects,
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Why);
  if (Status < 0)
    return failure("'" + Name + "' failed: " + Why);
  return Status;
}

Error Command::run() const {
  Expected<int> Status = exitCode(Words[0]);
  if (!Status)
    return Status.takeError();
  return *Status ? reportedFailure() : Error::success();
}

static Expected<std::string> capture(const Strings &Words, bool WithStdout,
                                     int &Status) {
  SmallString<128> Log;
  if (std::error_code Code = sys::fs::createTemporaryFile("cuclid", "log", Log))
    return failure("cannot make a temporary file: " + Code.message());
  FileRemover Remover(Log);
  SmallVector<StringRef> Environment = {"LC_ALL=C"};
  for (char **Entry = environ; *Entry; ++Entry)
    if (!StringRef(*Entry).starts_with("LC_ALL="))
      Environment.push_back(*Entry);
  if (Error E = execute(Words, Words[0], Environment,
                        {std::nullopt,
                         WithStdout ? std::optional(Log.str()) : std::nullopt,
                         Log.str()})
                    .moveInto(Status))
    return E;
  return readFile(Log);
}

Expected<std::string> Command::messages() const {
  int Ignored = 0;
  return capture(Words, /*WithStdout=*/false, Ignored);
}

Expected<std::string> Command::output(int &Status) const {
  return capture(Words, /*WithStdout=*/true, Status);
}

Expected<int> Command::exitCode(StringRef Name) const {
  return execute(Words, Name, std::nullopt, {});
}

Error Command::replaceProcess(StringRef Name) const {
  Strings Copy = Words;
  Copy[0] = Name;
  std::vector<char *> Args;
  for (std::string &Word : Copy)
    Args.push_back(Word.data());
  Args.push_back(nullptr);
  outs().flush();
  // Signals that the caller ignores, as nohup does, must stay ignored.
  sys::unregisterHandlers();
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
