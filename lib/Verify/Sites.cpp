#include "Verify/Sites.h"
#include "Verify/Steps.h"
#include "cuclid/reference/protocol.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using __cuclid_reference::InLibrary;

namespace cuclid::reference {

static void paintBytes(Type *Ty, const DataLayout &Layout, char *Bytes) {
  uint64_t Size = Layout.getTypeAllocSize(Ty);
  if (auto *Record = dyn_cast<StructType>(Ty);
      Record &&
      !(Record->hasName() && Record->getName().starts_with("union"))) {
    std::fill_n(Bytes, Size, '.');
    for (auto [Member, Offset] :
         zip_equal(Record->elements(),
                   Layout.getStructLayout(Record)->getMemberOffsets()))
      paintBytes(Member, Layout, Bytes + Offset);
  } else if (Ty->isArrayTy()) {
    for (uint64_t Index = 0, Count = Ty->getArrayNumElements(); Index < Count;
         ++Index)
      paintBytes(Ty->getArrayElementType(), Layout,
                 Bytes + Size / Count * Index);
  } else {
    std::fill_n(Bytes, Size,
                Ty->isFloatTy()     ? 'f'
                : Ty->isDoubleTy()  ? 'd'
                : Ty->isPointerTy() ? 'p'
                                    : '?');
  }
}

std::string patternOf(Type *Ty, const DataLayout &Layout) {
  constexpr uint64_t Longest = 256;
  uint64_t Size = Ty && Ty->isSized() ? Layout.getTypeAllocSize(Ty) : 0;
  std::string Pattern(Size <= Longest ? Size : 0, 'i');
  if (!Pattern.empty() && !Ty->isIntegerTy())
    paintBytes(Ty, Layout, Pattern.data());
  return Pattern;
}

SiteTable::SiteTable(const Module &M) {
  if (const NamedMDNode *List = M.getNamedMetadata(LibraryFiles))
    for (const MDNode *File : List->operands())
      Libraries.insert(cast<DIFile>(File)->getFilename());
}

bool SiteTable::isUsers(const DILocation &Where) const {
  return Where.getLine() && !Libraries.contains(Where.getFilename());
}

Value *SiteTable::add(const Instruction &I, const Access &Does) {
  // What happens inside a library is blamed on the user's call.
  const DILocation *Where = I.getDebugLoc();
  while (Where && !isUsers(*Where) && Where->getInlinedAt())
    Where = Where->getInlinedAt();
  auto [File, IsNew] = FileIndices.try_emplace(
      Where ? Where->getFilename() : "", FileIndices.size());
  if (IsNew)
    Files.push_back(json::fixUTF8(File->first()));
  Rows.push_back({File->second, Where ? Where->getLine() : 0,
                  Where ? Where->getColumn() : 0,
                  Does.Flags | (Where && isUsers(*Where) ? 0 : InLibrary),
                  Does.Size, std::min<uint64_t>(Does.Alignment.value(), 16),
                  Does.Pattern});
  return ConstantInt::get(Type::getInt32Ty(I.getContext()), Rows.size() - 1);
}

} // namespace cuclid::reference
