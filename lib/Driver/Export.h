#ifndef CUCLID_DRIVER_EXPORT_H
#define CUCLID_DRIVER_EXPORT_H

#include "Driver/Process.h"
#include "Driver/Translate.h"

namespace cuclid {

/// Translates the inputs into files for people to read and own, together with
/// the helpers that they include. Writes nothing unless all of them translate.
/// Returns the commands that compile the new C++ files.
llvm::Expected<std::vector<Command>>
exportTranslations(const Toolkit &Kit, Options Opts,
                   const TranslateSettings &Settings, bool Force);

} // namespace cuclid

#endif
