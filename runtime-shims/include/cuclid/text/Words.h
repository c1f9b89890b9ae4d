// The tokens of OpenCL C, without preprocessing.
#ifndef CUCLID_TEXT_WORDS_H
#define CUCLID_TEXT_WORDS_H

#include <initializer_list>
#include <string_view>
#include <vector>

namespace cuclid::text {

/// A part of the text that it came from.
using Word = std::string_view;
using Words = std::vector<Word>;

/// Leaves out comments and spacing. A directive runs from "#" to an empty word
/// at the end of its line.
Words wordsOf(std::string_view Source);

bool isName(Word W);
bool isAmong(Word W, std::initializer_list<Word> Choices);
bool holds(const Words &All, Word W);

/// Reads words in order. Past the end, it reads empty ones.
class Cursor {
public:
  Cursor(const Word *Begin, const Word *End) : At(Begin), End(End) {}
  explicit Cursor(const Words &All)
      : Cursor(All.data(), All.data() + All.size()) {}

  bool done() const { return At == End; }
  Word peek(size_t Ahead = 0) const {
    return Ahead < size_t(End - At) ? At[Ahead] : Word();
  }
  Word take() { return done() ? Word() : *At++; }
  bool take(Word Wanted) { return peek() == Wanted && !take().empty(); }
  /// Takes a word; or all of a bracketed group, or of a directive.
  Cursor takeGroup();
  /// Takes groups up to \p Stop, which it also takes but does not return.
  Cursor takeUntil(Word Stop);
  /// A bracketed group without its brackets.
  Cursor inside() const {
    return End - At < 2 ? *this : Cursor(At + 1, End - 1);
  }

  const Word *begin() const { return At; }
  const Word *end() const { return End; }

private:
  const Word *At, *End;
};

} // namespace cuclid::text

#endif
