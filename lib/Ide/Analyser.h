// Translates a file again and again while it is being edited.
//
// Nearly all of a parse goes on headers. So a worker parses as far as the last
// #include, and waits there. For each edit it forks; the copy swaps in the rest
// of the new text, and carries on. That is the very parse that a build does,
// which a precompiled header could not give, and a crash costs only the copy.
#ifndef CUCLID_IDE_ANALYSER_H
#define CUCLID_IDE_ANALYSER_H

#include "Driver/Toolkit.h"
#include "Ide/Analysis.h"
#include "Project/Database.h"
#include "Project/Worker.h"
#include <map>

namespace cuclid {

/// What the editor holds of each open file, by its path.
using OpenTexts = std::map<std::string, std::string>;

class Analyser {
public:
  /// \p Edited is the unit's source, or a header that it includes.
  Analyser(const Toolkit &Kit, SourceUnit Unit, std::string Edited)
      : Unit(std::move(Unit)), Edited(std::move(Edited)), Kit(Kit) {}

  /// Gives up as soon as there is something to read from the descriptor
  /// \p Interrupt, unless that is -1.
  std::optional<Analysis> ask(const OpenTexts &Texts, Depth How, int Interrupt);

  const SourceUnit Unit;
  const std::string Edited;

private:
  const Toolkit &Kit;
  std::unique_ptr<Worker> Waiting;
};

} // namespace cuclid

#endif
