// The files of runtime-shims/device, which the build embeds in the library.
#ifndef CUCLID_RUNTIME_HELPERFILES_H
#define CUCLID_RUNTIME_HELPERFILES_H

#include <cuclid/module.h>

namespace cuclid {

struct HelperFile {
  const char *Name, *Text;
};

List<HelperFile> helperFiles();

} // namespace cuclid

#endif
