#ifndef CUCLID_TOOL_CUCLID_COMMANDS_H
#define CUCLID_TOOL_CUCLID_COMMANDS_H

#include "Driver/Toolkit.h"

namespace cuclid {

struct Subcommand {
  llvm::StringLiteral Name;
  llvm::StringLiteral Summary;
  llvm::StringLiteral Help;
  llvm::Error (*Run)(const Toolkit &Kit, llvm::ArrayRef<std::string> Args);
};

extern const Subcommand TranslateCommand, RunCommand, DevicesCommand;
extern const Subcommand VerifyCommand, CheckCommand, IdeCommand, LspCommand;

} // namespace cuclid

#endif
