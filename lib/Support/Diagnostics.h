#ifndef CUCLID_SUPPORT_DIAGNOSTICS_H
#define CUCLID_SUPPORT_DIAGNOSTICS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>
#include <string>
#include <vector>

namespace cuclid {

/// A place in the user's source. The default is "nowhere", and line 0 of a
/// file is that file as a whole.
struct Loc {
  Loc() = default;
  /// Keeps its own copy of \p File, for the life of the process.
  Loc(llvm::StringRef File, unsigned Line, unsigned Column);

  explicit operator bool() const { return Line != 0; }
  bool operator==(const Loc &) const = default;
  /// "FILE:LINE", without folders: for messages that a program prints.
  std::string brief() const;

  llvm::StringRef File;
  unsigned Line = 0;
  unsigned Column = 0;
};

enum class Severity : uint8_t { Error, Warning, Remark, Note };

enum class Diag : uint8_t {
#define DIAG(Id, Level, Message, Hint) Id,
#include "Support/Diagnostics.def"
#undef DIAG
};

struct Diagnostic {
  Severity Level;
  Loc Where;
  std::string Message;
  std::string Hint;
  Diag Id;
  /// The source line, for reports, which outlive the file. Otherwise empty.
  std::string Excerpt;
};

/// The name that the catalogue has for \p Id, and the reverse.
llvm::StringRef diagName(Diag Id);
std::optional<Diag> diagNamed(llvm::StringRef Name);

/// "error", "warning", "remark" or "note".
llvm::StringRef severityName(Severity Level);

/// Calls \p Visit with each diagnostic of \p All that is not a note, and the
/// notes that follow it.
void forEachWithNotes(
    llvm::ArrayRef<Diagnostic> All,
    llvm::function_ref<void(const Diagnostic &, llvm::ArrayRef<Diagnostic>)>
        Visit);

/// Collects all that is wrong with a file, so that one run shows it all.
class Diagnostics {
public:
  template <class... Ts> void report(Loc Where, Diag Id, const Ts &...Args) {
    const Row &R = row(Id);
    add({R.Level, Where, llvm::formatv(false, R.Message, Args...),
         llvm::formatv(false, R.Hint, Args...), Id});
  }

  /// Drops a repeat of an earlier message, with the notes that follow it:
  /// template instantiations, clones and targets all share source lines.
  void add(Diagnostic D);

  bool hasErrors() const { return HasErrors; }
  const std::vector<Diagnostic> &all() const { return All; }

  /// Prints as a compiler does, with the source line and a caret.
  void print(llvm::raw_ostream &OS, bool WithRemarks = false) const;

private:
  struct Row {
    Severity Level;
    const char *Message;
    const char *Hint;
  };
  static const Row &row(Diag Id);

  std::vector<Diagnostic> All;
  bool HasErrors = false;
  bool DroppingNotes = false;
};

} // namespace cuclid

#endif
