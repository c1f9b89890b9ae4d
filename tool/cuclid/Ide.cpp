#include "Commands.h"
#include "Driver/Failure.h"
#include "Flags.h"
#include "Ide/Clangd.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help = R"(usage: cuclid ide -p BUILD -o DIR

Writes DIR/compile_commands.json, with which clangd understands the project's
own .cu files without a CUDA toolkit. Run it again when the build changes.

options:
  -p BUILD   the project's compile_commands.json, or its folder; may be repeated
  -o DIR     where to write; the project's top folder is where clangd looks
)";

static Error ide(const Toolkit &Kit, ArrayRef<std::string> Args) {
  Strings Builds;
  std::string Folder;
  if (Error E = parseFlags(Args, {{"-p", &Builds}, {"-o", &Folder}}))
    return E;
  if (Builds.empty())
    return failure("no compilation database", "name its folder with -p BUILD");
  if (Folder.empty())
    return failure("no output folder", "name one with -o DIR");
  Expected<size_t> Count = writeClangdDatabase(Kit, Builds, Folder);
  if (!Count)
    return Count.takeError();
  outs() << "Wrote " << *Count << (*Count == 1 ? " command" : " commands")
         << " to " << joinPath(Folder, "compile_commands.json") << '\n';
  return Error::success();
}

const Subcommand IdeCommand = {"ide", "set up clangd for a CUDA project", Help,
                               ide};

} // namespace cuclid
