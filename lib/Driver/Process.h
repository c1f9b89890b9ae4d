#ifndef CUCLID_DRIVER_PROCESS_H
#define CUCLID_DRIVER_PROCESS_H

#include "Driver/Files.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuclid {

/// A program's path and its arguments. No shell ever reads it.
class Command {
public:
  Command() = default;
  explicit Command(std::string Program) : Words{std::move(Program)} {}

  Command &add(llvm::ArrayRef<std::string> More);

  /// As one would type it.
  std::string text() const;

  /// Fails unless the program exits with 0.
  llvm::Error run() const;

  /// Runs the program for what it says on stderr, in English, however it exits.
  llvm::Expected<std::string> messages() const;

  /// Runs the program, calling it \p Name. Fails only if it does not exit.
  llvm::Expected<int> exitCode(llvm::StringRef Name) const;

  /// Runs the program for all that it prints, and sets \p Status to its exit
  /// code.
  llvm::Expected<std::string> output(int &Status) const;

  /// Becomes the program, calling it \p Name. Returns only on failure.
  llvm::Error replaceProcess(llvm::StringRef Name) const;

private:
  Strings Words;
};

/// The path of a program that the user named, or that the PATH has.
llvm::Expected<std::string> findProgram(llvm::StringRef Name,
                                        llvm::StringRef Hint);

} // namespace cuclid

#endif
