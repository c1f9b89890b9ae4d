#include "Program.h"

#include "HelperFiles.h"
#include "ProgramCache.h"
#include "Runtime.h"

#include <cuclid/text/Includes.h>
#include <cuclid/verify.h>

#include <algorithm>

namespace cuclid {
using text::lineDirective;
namespace {

std::vector<HelperFile> &helpers() {
  // Never destroyed: the destructors of a program's globals may launch.
  static auto *All =
      new std::vector(helperFiles().begin(), helperFiles().end());
  return *All;
}

HelperFile *helperNamed(std::string_view Name) {
  for (HelperFile &File : helpers())
    if (File.Name == Name)
      return &File;
  return nullptr;
}

const HelperFile *includedHelper(std::string_view Line) {
  constexpr std::string_view Directive = "#include \"";
  if (Line.substr(0, Directive.size()) != Directive)
    return nullptr;
  Line.remove_prefix(Directive.size());
  // Kernels name the optional helpers by the folder that they are exported to.
  if (constexpr std::string_view Folder = "cuclid/";
      Line.substr(0, Folder.size()) == Folder)
    Line.remove_prefix(Folder.size());
  return helperNamed(Line.substr(0, Line.find('"')));
}

cl_int build(const Device &For, cl_program Program,
             const std::string &Options) {
  return clBuildProgram(Program, 1, &For.Facts.Id, Options.c_str(), nullptr,
                        nullptr);
}

Owned<cl_program> compile(const Device &For, const std::string &Name,
                          const std::string &Source,
                          const std::string &Options) {
  const char *Text = Source.c_str();
  Owned<cl_program> Program =
      create("create a program", clCreateProgramWithSource, For.context(), 1,
             &Text, nullptr);
  const cl_int Status = build(For, Program.get(), Options);
  if (Status == CL_OUT_OF_HOST_MEMORY)
    check(Status, "build a program");
  if (Status != CL_SUCCESS)
    fail(cudaErrorInvalidKernelImage,
         "the driver of " + For.Facts.Name + " refuses the OpenCL for " + Name +
             " (error " + std::to_string(Status) + "):\n" +
             queryText(clGetProgramBuildInfo, Program.get(), For.Facts.Id,
                       CL_PROGRAM_BUILD_LOG) +
             "\n'cuclid translate' writes that text. Unless it was edited by "
             "hand, this is a bug in Cuclid or the driver; another "
             "CUCLID_DEVICE or CUCLID_TARGET may avoid it");
  return Program;
}

std::string binaryOf(cl_program Program) {
  std::string Binary(
      query<size_t>(clGetProgramInfo, Program, CL_PROGRAM_BINARY_SIZES), '\0');
  char *Data = Binary.data();
  check(clGetProgramInfo(Program, CL_PROGRAM_BINARIES, sizeof Data, &Data,
                         nullptr),
        "read a compiled program");
  return Binary;
}

/// Null if the driver refuses \p Binary.
Owned<cl_program> loadBinary(const Device &For, const std::string &Binary,
                             const std::string &Options) {
  const auto *Data = reinterpret_cast<const unsigned char *>(Binary.c_str());
  size_t Size = Binary.size();
  Owned<cl_program> Program(clCreateProgramWithBinary(
      For.context(), 1, &For.Facts.Id, &Size, &Data, nullptr, nullptr));
  if (Program && build(For, Program.get(), Options) != CL_SUCCESS)
    Program.reset();
  return Program;
}

std::string optionsIn(const std::string &Key) {
  return Key.substr(0, Key.find('\t'));
}

std::string digestHelpers() {
  std::string Each;
  for (const HelperFile &File : helpers())
    Each += digestOf(File.Text);
  return digestOf(Each);
}

std::string &helpersDigest() {
  static auto *Digest = new std::string(digestHelpers());
  return *Digest;
}

} // namespace

void replaceHelper(const char *Name, const char *Text) {
  if (HelperFile *File = helperNamed(Name))
    File->Text = Text;
  helpersDigest() = digestHelpers();
}

std::string expandHelpers(std::string_view Name, std::string_view Source) {
  constexpr std::string_view ByteOrderMark = "\xef\xbb\xbf";
  if (Source.substr(0, ByteOrderMark.size()) == ByteOrderMark)
    Source.remove_prefix(ByteOrderMark.size());
  std::string Expanded = lineDirective(1, Name);
  for (unsigned Number = 1; !Source.empty(); ++Number) {
    std::string_view Line = Source.substr(0, Source.find('\n'));
    Source.remove_prefix(std::min(Source.size(), Line.size() + 1));
    if (const HelperFile *File = includedHelper(Line))
      Expanded.append(expandHelpers(File->Name, File->Text))
          .append(lineDirective(Number + 1, Name));
    else
      Expanded.append(Line).push_back('\n');
  }
  return Expanded;
}

const char *helperText(std::string_view Name) {
  return helperNamed(Name)->Text;
}

Recipe detached(Recipe How) {
  How.Source = [Text = How.Source()] { return Text; };
  return How;
}

std::string digestOf(std::string_view Text) {
  return std::to_string(Text.size()) + ':' +
         std::to_string(std::hash<std::string_view>()(Text));
}

std::string keyOf(const Device &For, const Recipe &How) {
  // Raise this with any change to how the runtime edits a text or its PTX.
  constexpr const char *Edition = "1";
  const Hardware &Facts = For.Facts;
  return "-w " + How.Options + '\t' + Edition + '\t' + Facts.Platform + '\t' +
         Facts.Name + '\t' + Facts.Driver + '\t' + helpersDigest() + '\t' +
         How.Identity;
}

Owned<cl_kernel> createKernel(cl_program Program, const std::string &Name) {
  return create(("create the kernel " + Name).c_str(), clCreateKernel, Program,
                Name.c_str());
}

Owned<cl_program> loadProgram(const Device &For, const std::string &Key) {
  std::optional<std::string> Binary =
      ProgramCache(defaultCacheFolder()).load(Key);
  return Binary ? loadBinary(For, *Binary, optionsIn(Key)) : nullptr;
}

Owned<cl_program> buildProgram(const Device &For, const Recipe &How) {
  const std::string Key = keyOf(For, How), Options = optionsIn(Key);
  const bool IsOursToCache = !For.Facts.has(CachesPrograms);
  if (IsOursToCache)
    if (Owned<cl_program> Cached = For.Preloaded.take(For, Key))
      return Cached;

  // Drivers print their warnings on the program's own stderr.
  Owned<cl_program> Program =
      compile(For, How.Name,
              "#pragma clang diagnostic ignored \"-Weverything\"\n" +
                  expandHelpers(How.Name, How.Source()),
              Options);
  if (!IsOursToCache)
    return Program;
  std::string Binary = binaryOf(Program.get());
  if (How.Edit)
    How.Edit(Binary);
  // Loading PTX is a compilation too, and this has the driver cache it.
  if (For.Facts.has(TakesPtx))
    Program = loadBinary(For, Binary, Options);
  if (!Program)
    fail(cudaErrorInvalidPtx, "NVIDIA's driver refuses a kernel's PTX; please "
                              "report this with the driver's version");
  ProgramCache(defaultCacheFolder()).store(Key, Binary);
  return Program;
}

Owned<cl_program> buildProgram(const Device &For, const std::string &Name,
                               std::string_view Source,
                               const std::string &Options) {
  return buildProgram(For, {Name, Options, digestOf(Source),
                            [&] { return std::string(Source); }, nullptr});
}

} // namespace cuclid
