#include "Commands.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help = R"(usage: cuclid devices

Lists the OpenCL devices that programs can run on. CUCLID_DEVICE picks one by
its index or by part of its name; the default is a GPU if there is one.
)";

static Error devices(const Toolkit &Kit, ArrayRef<std::string> Args) {
  if (!Args.empty())
    return failure("`cuclid devices` takes no arguments");
  // OpenCL drivers bring their own Clang, which must not meet ours.
  return Command(joinPath(Kit.Root, "bin/cuclid-devices"))
      .replaceProcess("cuclid-devices");
}

const Subcommand DevicesCommand = {"devices", "list the OpenCL devices", Help,
                                   devices};

} // namespace cuclid
