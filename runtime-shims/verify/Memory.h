// Global memory as the reference sees it.
//
// The reference computes with the device's own addresses, but works on copies:
// of each allocation as it was before the launch, and of what it has written
// there. So it can run again and again, before the device has run and after.
#ifndef CUCLID_VERIFY_MEMORY_H
#define CUCLID_VERIFY_MEMORY_H

#include "Image.h"
#include "Verifier.h"

#include <memory>

namespace cuclid::verify {

constexpr size_t WordBytes = 4;

/// How the source sees a buffer: through a pointer, or as a variable.
struct View {
  std::string Name;
  std::string Origin; ///< Such as "argument 2, 'float *out'".
  const Type *Of;
  size_t Start;
  bool IsArray; ///< Objects of that type, and not just one.
};

/// A store in the code, or one word of a longer store. Each word of memory is
/// marked with the last that wrote it, which tells what it holds.
struct Source {
  const Site *At = nullptr;
  std::string_view Pattern; ///< Of the word's four bytes, or empty.
};
using Mark = uint16_t; ///< An index of Memory::Sources; 0 for none.

struct Buffer {
  enum Kind { Allocation, HeapBlock, NewBlock, Constant };
  /// What a block from malloc holds until it is written.
  static constexpr char Unset = '\xa5';

  bool holds(uintptr_t Address, size_t Size) const {
    return Address - Range.Start < Limit &&
           Size <= Limit - (Address - Range.Start);
  }
  Mark markAt(size_t Offset) const {
    return IsWritten ? Marks[Offset / WordBytes] : 0;
  }
  /// The view that the byte at \p Offset belongs to, if there is any.
  const View *viewAt(ptrdiff_t Offset) const;
  /// Such as `out[1042].y`. The offset may be outside the buffer.
  std::string nameAt(ptrdiff_t Offset, uint8_t WantedBits = 0xff) const;

  Kind Is;
  Region Range;
  size_t Limit = 0;            ///< Its size, or 0 once it is freed.
  const char *Bytes = nullptr; ///< Its contents now.
  bool IsRead = false, IsWritten = false, IsOverwritten = false;
  std::vector<char> Before, After;
  std::vector<Mark> Marks;
  std::vector<View> Views;
};

class Memory {
public:
  /// Blocks that the reference allocated, by address. They outlive a launch
  /// only where no device runs beside it.
  using Blocks = std::map<uintptr_t, std::vector<char>>;

  Memory(PendingLaunch &Launch, const Image &Code, const Blocks &Kept);

  /// Null if there is none. The buffer may have been freed.
  Buffer *find(uintptr_t Address);
  /// Bytes of the host's that the reference may read in place.
  void addConstant(uintptr_t Address, const char *Bytes, size_t Size);
  /// Undoes all that the reference has done.
  void reset();

  /// Where to store \p Size bytes, which are then marked as written \p By.
  char *write(Buffer &In, size_t Offset, size_t Size, unsigned By) {
    if (!In.IsWritten)
      startWriting(In);
    Mark First = FirstMarks[By] ? FirstMarks[By] : addSources(By);
    bool ByWord = (Offset | Size) % WordBytes == 0 && First != LastMark &&
                  Code.Sites[By].Pattern.size() == Size;
    Mark *Next = &In.Marks[Offset / WordBytes],
         *Last = &In.Marks[(Offset + Size - 1) / WordBytes];
    for (; Next <= Last; ++Next) {
      In.IsOverwritten |= *Next != 0;
      *Next = First += ByWord;
    }
    return &In.After[Offset];
  }

  /// Device malloc. The same call of the same thread gives the same address in
  /// every run. Returns 0 if the heap is full.
  uintptr_t allocate(uint64_t Thread, unsigned Call, size_t Size);
  /// Returns false if \p Address is not the start of a block in use.
  bool release(uintptr_t Address);
  size_t blocksInUse() const { return Heap.Count; }
  bool hasAllocated() const { return !NewAddresses.empty(); }
  /// Whether \p Address is in a literal or a table of the reference's own.
  bool isReferences(uintptr_t Address) const;

  uint64_t ownForm(uint64_t Word) const { return Code.ownForm(Word); }

  /// Whether the threads wrote only what none of them read or wrote besides.
  bool isOrderFree() const;
  /// Whether a word was written again, in a buffer that was also read.
  bool isUpdatedTwice() const;
  /// Makes what the reference wrote the contents of the device's memory.
  void commit(Blocks &Kept);

  std::map<uintptr_t, Buffer> Buffers;
  std::vector<Source> Sources = {{}};

private:
  /// Stands for all further stores, once there are too many to tell apart.
  static constexpr Mark LastMark = UINT16_MAX - 100;

  struct HeapUse {
    size_t Count = 0, Bytes = 0;
  };

  Buffer &add(Buffer::Kind Is, const Region &Range);
  Buffer *findConstant(uintptr_t Address);
  Buffer *findOnDevice(uintptr_t Address);
  void relocate(std::vector<char> &Bytes) const;
  static void startWriting(Buffer &In);
  Mark addSources(unsigned Store);

  PendingLaunch &Launch;
  const Image &Code;
  const Blocks &Kept;
  const Region HeapRange;
  const std::vector<Region> HeapBlocks;
  HeapUse Heap, HeapBefore;
  std::map<std::pair<uint64_t, unsigned>, uintptr_t> NewAddresses;
  std::vector<Mark> FirstMarks; ///< By site.
};

} // namespace cuclid::verify

#endif
