#include "Image.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cuclid::verify {

using nlohmann::json;

NLOHMANN_JSON_SERIALIZE_ENUM(Sort, {{Sort::Opaque, "opaque"},
                                    {Sort::Signed, "signed"},
                                    {Sort::Unsigned, "unsigned"},
                                    {Sort::Half, "half"},
                                    {Sort::BFloat, "bfloat"},
                                    {Sort::Float, "float"},
                                    {Sort::Double, "double"},
                                    {Sort::Pointer, "pointer"},
                                    {Sort::Method, "method"},
                                    {Sort::Array, "array"},
                                    {Sort::Record, "record"}})

namespace {

void *load(std::string_view Library) {
  // The file stays open, since the loader knows a library by its path.
  int File = memfd_create("cuclid-reference", MFD_CLOEXEC);
  if (File < 0 ||
      write(File, Library.data(), Library.size()) != ssize_t(Library.size()))
    throw uncheckable(std::string("its reference cannot be loaded: ") +
                      std::strerror(errno));
  void *Handle =
      dlopen(("/proc/self/fd/" + std::to_string(File)).c_str(), RTLD_NOW);
  if (!Handle)
    throw uncheckable(std::string("its reference cannot be loaded: ") +
                      dlerror());
  return Handle;
}

bool holdsPointers(const Type &Of) {
  if (Of.Is == Sort::Array)
    return holdsPointers(*Of.Element);
  return Of.Is == Sort::Pointer ||
         std::ranges::any_of(Of.Fields, [](const Type::Field &Member) {
           return holdsPointers(*Member.Of);
         });
}

/// Reads what lib/Verify/Describe.cpp wrote.
std::vector<Declaration> readDeclarations(const json &About,
                                          std::deque<Type> &Types) {
  size_t First = Types.size();
  const json &Rows = About["types"];
  Types.resize(First + Rows.size());
  auto TypeAt = [&](const json &Index) {
    return &Types[First + size_t(Index)];
  };
  for (size_t Index = 0; Index < Rows.size(); ++Index) {
    const json &Row = Rows[Index];
    Type &Read = Types[First + Index] = {Row["name"], Row["kind"], Row["size"]};
    if (Row.contains("element"))
      Read.Element = TypeAt(Row["element"]);
    for (const json &Field : Row.value("fields", json::array()))
      Read.Fields.push_back({Field[0], Field[1], Field[2], TypeAt(Field[3])});
  }
  for (size_t Index = First; Index < Types.size(); ++Index)
    Types[Index].HoldsPointers = holdsPointers(Types[Index]);

  std::vector<Declaration> Declared;
  for (const json &Value : About["values"])
    Declared.push_back({Value[0], TypeAt(Value[1])});
  return Declared;
}

Global readGlobal(const json &Row, char *const *Natives,
                  std::deque<Type> &Types) {
  Global Read{Row["link"], Row["size"], Row["isConstant"],
              Row["holdsPointers"]};
  if (Row.contains("native"))
    Read.Native = Natives[size_t(Row["native"])];
  if (Row.contains("values")) {
    Read.Where = {Row["file"], Row["line"]};
    Read.Declared = readDeclarations(Row, Types).front();
  }
  if (Row.contains("window"))
    Read.Window = size_t(Row["window"]);
  Read.Aliases = Row.value("aliases", Read.Aliases);
  return Read;
}

} // namespace

Image::Image(std::string_view Library) {
  void *Handle = load(Library);
  const json All =
      json::parse(static_cast<char *>(dlsym(Handle, "cuclid_description")));
  auto *Natives = static_cast<char **>(dlsym(Handle, "cuclid_natives"));
  Addresses = static_cast<uintptr_t *>(dlsym(Handle, "cuclid_addresses"));

  Files = All["files"];
  for (const json &Row : All["sites"])
    Sites.push_back({Row[0], Row[1], Row[2], Row[3], Row[4], Row[5], Row[6]});
  for (const json &Row : All["functions"]) {
    char *Code = Natives[size_t(Row[1])];
    Functions[Row[0] == 0 ? uintptr_t(Code) : uintptr_t(Row[0])] = Code;
  }
  for (const json &Row : All["methods"])
    Methods[Row[0]] = uintptr_t(Natives[size_t(Row[1])]);
  for (const auto &[Name, Row] : All["kernels"].items())
    Kernels[Name] = {{Row["file"], Row["line"]},
                     readDeclarations(Row, Types),
                     reinterpret_cast<decltype(KernelImage::Entry)>(
                         Natives[size_t(Row["entry"])]),
                     Row["globals"],
                     Row["frameBytes"],
                     Row["hasReals"]};

  const std::map<std::string, uint3 **> Coordinates = {
      {"threadIdx", &ThreadIdx},
      {"blockIdx", &BlockIdx},
      {"blockDim", &BlockDim},
      {"gridDim", &GridDim}};
  for (const json &Row : All["globals"]) {
    const Global &Read = Globals.emplace_back(readGlobal(Row, Natives, Types));
    if (Coordinates.contains(Read.LinkName))
      *Coordinates.at(Read.LinkName) = reinterpret_cast<uint3 *>(Read.Native);
  }
}

void Image::convertToOwnForm(std::vector<char> &Bytes) const {
  uint64_t Word = 0;
  for (size_t At = 0; !Methods.empty() && At + sizeof Word <= Bytes.size();
       At += sizeof Word) {
    std::memcpy(&Word, &Bytes[At], sizeof Word);
    Word = ownForm(Word);
    std::memcpy(&Bytes[At], &Word, sizeof Word);
  }
}

} // namespace cuclid::verify
