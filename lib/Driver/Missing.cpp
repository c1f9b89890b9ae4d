#include "Driver/Missing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"
#include <set>

using namespace llvm;

namespace cuclid {

static std::set<std::string> undefinedCudaFunctions(StringRef LinkerMessages) {
  static const Regex Undefined(
      "undefined (reference to [`']|symbol: )([A-Za-z0-9_]+)('|$)");
  std::set<std::string> Names;
  for (StringRef Line : split(LinkerMessages, '\n'))
    if (SmallVector<StringRef> Parts;
        Undefined.match(Line, &Parts) && isCudaFunction(Parts[2]))
      Names.insert(Parts[2].str());
  return Names;
}

/// Keeps those that our headers declare as missing, and those of libraries that
/// we lack altogether: the others' are not on a compilation's command line.
static Error keepSureNames(const Toolkit &Kit, std::set<std::string> &Names) {
  Expected<std::string> Declared =
      readFile(joinPath(Kit.includeDir(), "cuclid/lacking.def"));
  if (!Declared)
    return Declared.takeError();
  static const Regex Provided("^cu(da|blas|fft|rand)?[A-Z]");
  std::erase_if(Names, [&](const std::string &Name) {
    return Provided.match(Name) &&
           !StringRef(*Declared).contains("(" + Name + ")");
  });
  return Error::success();
}

Error defineMissing(Job &J, StringRef LinkerMessages, Callers Known,
                    Strings &Objects) {
  std::set<std::string> Names = undefinedCudaFunctions(LinkerMessages);
  if (Known == Callers::OneObject)
    if (Error E = keepSureNames(J.Kit, Names))
      return E;
  if (Names.empty())
    return Error::success();

  std::string Text = "#include <cuclid/missing.h>\n";
  for (const std::string &Name : Names) {
    WithColor::warning(errs(), "cuclid")
        << "'" << Name << "' is missing; a call to it aborts the program\n";
    Text += "CUCLID_ABORTING_FUNCTION(" + Name + ")\n";
  }
  std::string Source = J.newPath("missing.cpp");
  if (Error E = writeFile(Source, Text))
    return E;
  Objects.push_back(J.newPath("missing.o"));
  return J.run(Command(J.Compiler)
                   .add({"-isystem", J.Kit.includeDir(), "-fPIC", "-c", Source,
                         "-o", Objects.back()}));
}

} // namespace cuclid
