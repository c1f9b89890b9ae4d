// The input is a ported tree's manifest.
#include "Port/Manifest.h"
#include <filesystem>

using namespace llvm;
using namespace cuclid;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  Expected<Manifest> Files = parseManifest({Data, Size}, "manifest");
  if (!Files) {
    [[maybe_unused]] std::string Message = toString(Files.takeError());
    assert(!Message.empty());
    return 0;
  }
  // As the system reads it, each path is inside the tree.
  for (const auto &[Path, Row] : *Files) {
    [[maybe_unused]] const auto Seen =
        (std::filesystem::path("/tree") / Path.c_str()).lexically_normal();
    assert(Seen.string() == "/tree/" + Path);
  }
  [[maybe_unused]] const std::string Text = manifestText(*Files);
  assert(manifestText(cantFail(parseManifest(Text, "manifest"))) == Text);
  return 0;
}
