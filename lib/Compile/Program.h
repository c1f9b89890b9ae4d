// The translated device code of a file, with what the runtime must know to
// launch it. The owning twin of cuclid/module.h, which explains the fields.
#ifndef CUCLID_COMPILE_PROGRAM_H
#define CUCLID_COMPILE_PROGRAM_H

#include "Support/Diagnostics.h"
#include "cuclid/module.h"
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cuclid {

struct Program {
  struct Entry {
    Target For;
    Target Text;
    std::string Name;
    std::vector<Arg> Args;
    unsigned LocalBytes = 0;
    unsigned Traits = 0;
    uint64_t Fixable = 0;
  };

  struct Kernel {
    std::string LinkName;
    std::string Name;
    unsigned MaxThreads = 0;
    unsigned SharedBytes = 0;
    bool NeedsDouble = false;
    std::vector<Entry> Entries;
    std::string SystemAtomicsAt;
    unsigned RowMultiple = 1;
  };

  struct Variable {
    std::string LinkName;
    uint64_t Size = 0;
    uint64_t Align = 1;
    bool IsManaged = false;
    std::vector<uint8_t> Initial;
    std::vector<Relocation> Relocations;
  };

  /// Where a definition of the portable text comes from.
  struct Origin {
    Loc Where;
    bool NeedsDouble = false;
  };
  /// By the definition's name.
  using Origins = std::map<std::string, Origin, std::less<>>;

  /// The twin of cuclid/edits.h.
  struct Editable {
    struct Original {
      std::string Name;
      uint64_t Fingerprint = 0;
      std::string Supplied;
    };
    std::vector<Original> Kernels;
    /// An empty name is no name.
    std::map<std::string, std::string> Renamed;
    Origins From;
  };

  /// OpenCL C by target; empty where no kernel needs a text of its own.
  std::array<std::string, TargetCount> Text;
  std::vector<Kernel> Kernels;
  std::vector<Variable> Variables;
  std::optional<Editable> Edits;
};

} // namespace cuclid

#endif
