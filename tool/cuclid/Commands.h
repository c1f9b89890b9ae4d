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

extern const Subcommand TranslateCommand, PortCommand, RunCommand,
    DevicesCommand;
extern const Subcommand VerifyCommand, CheckCommand, IdeCommand, LspCommand;

/// As in "1 file" and "2 files".
inline std::string counted(size_t Count, llvm::StringRef Noun) {
  return (llvm::Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace cuclid

#endif
