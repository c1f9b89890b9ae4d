#include "Ptx/Instructions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid::ptx {

ArrayRef<Row> rows() {
  static constexpr Row Rows[] = {
#define KEPT(...) {Row::Kept, __VA_ARGS__},
#define REPLACED(...) {Row::Replaced, __VA_ARGS__},
#define REGISTER(...) {Row::Register, __VA_ARGS__},
#include "Ptx/Instructions.def"
  };
  return Rows;
}

static std::optional<Match> match(const Row &Candidate,
                                  SmallVector<StringRef> Words) {
  Match Result{&Candidate, {}};
  for (StringRef Wanted : split(Candidate.Pattern, ' ')) {
    bool IsOptional = Wanted.consume_back("?");
    // The operation comes first, and no type may be passed over.
    auto *End = Result.Taken.empty() ? Words.begin() + 1 : Words.end();
    auto *Word = std::find_if(Words.begin(), End, [&](StringRef Given) {
      return is_contained(split(Wanted, '|'), Given);
    });
    if (Word != End &&
        (!Type::named(*Word) || Word == find_if(Words, Type::named))) {
      Result.Taken.push_back(*Word);
      Words.erase(Word);
    } else if (IsOptional) {
      Result.Taken.emplace_back();
    } else {
      return std::nullopt;
    }
  }
  return Words.empty() ? std::optional(Result) : std::nullopt;
}

static size_t countOperands(const Row &Of) {
  return Of.Operands.count(' ') + !Of.Operands.starts_with("-");
}

std::optional<Match> findInstruction(const Line &Instruction) {
  const SmallVector<StringRef> Words = Instruction.words();
  for (const Row &Candidate : rows())
    if (Candidate.Kind != Row::Register &&
        Candidate.Pattern.contains(Words.front()) &&
        countOperands(Candidate) == Instruction.Operands.size())
      if (std::optional<Match> Found = match(Candidate, Words))
        return Found;
  return std::nullopt;
}

const Row *findSpecialRegister(StringRef Name) {
  const Row *Found = find_if(rows(), [&](const Row &Candidate) {
    return Candidate.Kind == Row::Register && Candidate.Pattern == Name;
  });
  return Found == rows().end() ? nullptr : Found;
}

} // namespace cuclid::ptx
