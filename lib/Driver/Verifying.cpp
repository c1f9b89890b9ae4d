#include "Driver/Verifying.h"
#include "Driver/Failure.h"
#include "Verify/Reference.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {

static std::string literal(StringRef Bytes) {
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Bytes);
  // Older standards have trigraphs.
  return '"' + join(split(Escaped, '?'), "\\?") + '"';
}

static Expected<std::string> buildLibrary(Job &J,
                                          ArrayRef<std::string> Bitcodes) {
  Expected<std::string> Contents = compileReference(Bitcodes);
  if (!Contents)
    return failure(
        "cannot build the reference: " + toString(Contents.takeError()),
        "this is a bug in Cuclid; please report it with this source");
  std::string Object = J.newPath("reference.o"),
              Library = J.newPath("reference.so");
  if (Error E = writeFile(Object, *Contents))
    return E;
  if (Error E = J.run(Command(J.Compiler)
                          .add({"-shared", "-s", "-nostartfiles",
                                "-nodefaultlibs", "-Wl,-z,noseparate-code",
                                Object, "-lm", "-lgcc", "-o", Library})))
    return E;
  return readFile(Library);
}

Error attachReference(Job &J, Strings Bitcodes, HostCode &Code) {
  erase(Bitcodes, "");
  if (Bitcodes.empty() || !Code.DefinesModule)
    return Error::success();
  Expected<std::string> Library = buildLibrary(J, Bitcodes);
  if (!Library)
    return Library.takeError();
  Code.Files[0].Text += formatv(
      R"(
#include <cuclid/verify.h>
namespace cuclid {{
__attribute__((constructor(101))) static void registerReference() {{
  static const Verification Registered(&Code, {0}, {1}, {2});
}
} // namespace cuclid
)",
      literal(joinPath(J.Kit.libraryDir(), "libcuclid_verify.so")),
      literal(*Library), Library->size());
  return Error::success();
}

} // namespace cuclid
