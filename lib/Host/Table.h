// The end of NAME.cpp: the data of cuclid/module.h, and its registration.
#ifndef CUCLID_HOST_TABLE_H
#define CUCLID_HOST_TABLE_H

#include "Host/Host.h"

namespace cuclid {

struct Table {
  struct Binding {
    std::string Address; ///< A C++ expression.
    std::string LinkName;
    bool IsTyped = false; ///< See cuclid/edits.h.
  };

  std::string SourceName;
  unsigned Arch;
  /// Null where the device link will supply it.
  const Program *Code;
  std::vector<Binding> Bindings;
  /// Static assertions, as text.
  std::string Assertions;
  /// `cuclid_facts()` is defined before it.
  bool HasFacts = false;
};

/// Returns the table's text, and adds the kernel files that it reads, with the
/// flags to find them, to \p Out.
std::string writeTable(const Table &T, const HostOptions &Options,
                       HostCode &Out);

} // namespace cuclid

#endif
