#include "Commands.h"
#include "Flags.h"
#include "Ide/Server.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help = R"(usage: cuclid lsp [-p BUILD]

A language server on stdin and stdout, for an editor to start. It shows Cuclid's
errors and remarks as you type, and a kernel's OpenCL on hover.

options:
  -p BUILD   the project's compile_commands.json, or its folder; by default, the
             nearest one in a folder above the file, or in that folder's build/
)";

static Error serve(const Toolkit &Kit, ArrayRef<std::string> Args) {
  std::string Build;
  // Some editors pass this to every server.
  bool OnStdio = true;
  if (Error E = parseFlags(Args, {{"-p", &Build}, {"--stdio", &OnStdio}}))
    return E;
  return serveEditor(Kit, Build);
}

const Subcommand LspCommand = {"lsp", "show errors and OpenCL in an editor",
                               Help, serve};

} // namespace cuclid
