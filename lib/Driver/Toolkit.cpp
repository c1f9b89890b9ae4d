#include "Driver/Toolkit.h"
#include "Driver/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuclid {

Expected<Toolkit> Toolkit::find(const char *Argv0) {
  static int Anchor;
  Toolkit Kit;
  Kit.Executable = sys::fs::getMainExecutable(Argv0, &Anchor);
  Kit.Root =
      joinPath(sys::path::parent_path(sys::path::parent_path(Kit.Executable)),
               "lib/cuclid");
  if (!sys::fs::is_directory(Kit.includeDir()))
    return failure("cannot find Cuclid's headers in '" + Kit.includeDir() + "'",
                   "keep bin/ and lib/cuclid/ together; to have the program "
                   "elsewhere, link to it instead of copying it");
  return Kit;
}

bool isNvidiaInclude(StringRef Folder) {
  return !Folder.empty() &&
         sys::fs::exists(joinPath(Folder, "crt/host_config.h"));
}

bool isNvidiaLibrary(StringRef Name) {
  static const Regex Names(
      "^(cublas(Lt)?|cufftw?|curand|cusparse|cusolver(Mg)?|cudnn|culibos|cupti|"
      "cufile|nccl|npp[a-z]+|nvjpeg|nvrtc|nvJitLink|nvToolsExt|nvidia-ml)"
      "(_static)?$");
  return Names.match(Name);
}

bool isCudaFunction(StringRef Name) {
  static const Regex Prefixes(
      "^((cu|cuda|cublas|cufft|curand|cusparse|cusolver|cudnn|cupti|nccl|npp|"
      "nppi|npps|nvjpeg|nvml|nvrtc|nvtx)[A-Z][A-Za-z0-9_]*)$");
  return Prefixes.match(Name);
}

void Toolkit::takePrecedence(Options &Opts) const {
  for (std::string &Flag : Opts.Preprocessor)
    if (StringRef Folder = Flag;
        (Folder.consume_front("-I") || Folder.consume_front("-isystem")) &&
        isNvidiaInclude(Folder))
      Flag = ("-idirafter" + Folder).str();

  erase_if(Opts.LinkFlags, [&](StringRef Name) {
    return Name.consume_front("-l") && isNvidiaLibrary(Name) &&
           !sys::fs::exists(joinPath(libraryDir(), "lib" + Name + ".so")) &&
           !sys::fs::exists(joinPath(libraryDir(), "lib" + Name + ".a"));
  });
}

} // namespace cuclid
