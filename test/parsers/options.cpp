// The input is nvcc's arguments, one a line.
#include "Frontend/Options.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using cuclid::Options;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  // With no slash, an options file can only be in the working folder.
  const StringRef Text(Data, Size);
  if (Text.contains('/'))
    return -1;
  Options::Strings Args;
  for (StringRef Arg : split(Text, '\n'))
    Args.emplace_back(Arg);
  Expected<Options> Opts = cuclid::parseOptions(Args);
  if (!Opts) {
    [[maybe_unused]] std::string Message = toString(Opts.takeError());
    assert(!Message.empty());
    return 0;
  }
  assert(!Opts->Targets.empty() && is_sorted(Opts->Targets));
  assert(!Opts->Architectures.empty() && is_sorted(Opts->Architectures));
  Opts->hostFlags(Options::Language::Cuda);
  Opts->hostFlags(Options::Language::C);
  return 0;
}
