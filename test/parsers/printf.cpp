// The input is a format and the strings that it prints, each ended by a zero.
#include "Format.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Regex.h"
#include <cassert>

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const std::string_view Strings(Data, Size);
  const std::string_view Format = Strings.substr(0, Strings.find('\0'));
  // A field of a billion characters is only what the format asks for.
  static const llvm::Regex Wide("[0-9*]{5}|[0-9]\\*|\\*[0-9*]");
  if (Wide.match(Format))
    return -1;
  // As widths these are small; as doubles they include a NaN and a subnormal.
  const std::vector<uint64_t> Args = {
      7, ~0ULL, 0, 0x3ff8000000000000, -40ULL, 0x7fe0000000000041};
  [[maybe_unused]] std::string Text = cuclid::formatRecord(Strings, Args);
  assert(Format.find('%') != std::string_view::npos || Text == Format);
  return 0;
}
