#include "Frontend/Lacking.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace cuclid {

std::string hintForLacking(llvm::StringRef Message) {
  static constexpr struct {
    const char *Names, *Feature, *Instead;
  } Rows[] = {
      {"(cu(blas|fft|rand)|CU(BLAS|FFT|RAND)).*", "this part of the library",
       "docs/supported.md lists what it has"},
      {"(cu(sparse|solver|dnn|tensor|pti)|npp|nccl|nv("
       "rtc|jpeg|ml)).*\\.h",
       "this library", "do that work in your own code"},
      {"cuda_(egl|vdpau)_interop\\.h|cuda(GL|Graphics).*",
       "graphics interoperation", "copy the data through the host"},
      {"cu(da)?[A-Z].*|cuda_.*\\.h", "this part of CUDA",
       "check the spelling, or do without it"},
  };
  bool IsMissing =
      Message.ends_with("file not found") ||
      llvm::Regex("^(use of undeclared|unknown type|no (template|type) named)")
          .match(Message);
  llvm::StringRef Name = Message.split('\'').second.split('\'').first;
  if (IsMissing && llvm::Regex("^(thrust|cub|cuda|nv)/").match(Name))
    return "if that is a header of Thrust, CUB or libcu++, add -I with the "
           "folder of a release that has it";
  for (const auto &Row : Rows)
    if (IsMissing &&
        llvm::Regex(llvm::formatv("^({0})$", Row.Names).str()).match(Name))
      return llvm::formatv("Cuclid does not support {0} yet; {1}", Row.Feature,
                           Row.Instead);
  return "";
}

} // namespace cuclid
