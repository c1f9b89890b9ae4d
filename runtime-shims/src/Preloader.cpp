#include "Preloader.h"

#include "Program.h"
#include "ProgramCache.h"
#include "Runtime.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace cuclid {

void Preloader::holdKernel(cl_program Program) {
  cl_kernel Only = nullptr;
  // Of several kernels, few may be wanted.
  if (Program &&
      query<size_t>(clGetProgramInfo, Program, CL_PROGRAM_NUM_KERNELS) == 1 &&
      clCreateKernelsInProgram(Program, 1, &Only, nullptr) == CL_SUCCESS)
    Handles.emplace_back(Only);
}

void Preloader::start(const Device &For) {
  if (For.Facts.has(CachesPrograms))
    return;
  std::lock_guard<std::mutex> Guard(Lock);
  std::error_code Ignored;
  ListKey = keyOf(
      For,
      {"", "",
       "run of " +
           std::filesystem::read_symlink("/proc/self/exe", Ignored).string()});
  Saved = ProgramCache(defaultCacheFolder()).load(ListKey).value_or("");
  std::istringstream Lines(Saved);
  for (std::string Key; std::getline(Lines, Key);)
    inBackground(
        [this, &For, Key, Into = Slots[Key] = std::make_shared<Slot>()] {
          std::call_once(Into->Loading, [&] {
            Into->Program = loadProgram(For, Key);
            holdKernel(Into->Program.get());
          });
        });
}

Owned<cl_program> Preloader::take(const Device &For, const std::string &Key) {
  constexpr ptrdiff_t MostPrograms = 256;
  std::unique_lock<std::mutex> Guard(Lock);
  if (std::count(Used.begin(), Used.end(), '\n') < MostPrograms &&
      Used.find(Key + '\n') == std::string::npos)
    Used += Key + '\n';
  auto Node = Slots.extract(Key);
  Guard.unlock();
  const std::shared_ptr<Slot> From =
      Node ? Node.mapped() : std::make_shared<Slot>();
  std::call_once(From->Loading, [&] { From->Program = loadProgram(For, Key); });
  return std::move(From->Program);
}

void Preloader::save() {
  std::lock_guard<std::mutex> Guard(Lock);
  if (Used != Saved)
    ProgramCache(defaultCacheFolder()).store(ListKey, Saved = Used);
}

} // namespace cuclid
