#include <cuclid/text/Words.h>

#include <algorithm>

namespace cuclid::text {
namespace {

bool isDigit(char C) { return C >= '0' && C <= '9'; }

bool isLetter(char C) {
  return (C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z') || C == '_' ||
         C == '$' || (C & 0x80);
}

bool skip(std::string_view &Rest, std::string_view Start) {
  const bool IsThere = Rest.substr(0, Start.size()) == Start;
  Rest.remove_prefix(IsThere ? Start.size() : 0);
  return IsThere;
}

bool skipSplice(std::string_view &Rest) {
  return skip(Rest, "\\\n") || skip(Rest, "\\\r\n");
}

/// Skips one comment, or one piece of spacing that is not the end of a line.
bool skipSpace(std::string_view &Rest) {
  if (Rest[0] != '/')
    return (Rest[0] == '\\' && skipSplice(Rest)) ||
           (Rest[0] != '\n' && static_cast<unsigned char>(Rest[0]) <= ' ' &&
            skip(Rest, Rest.substr(0, 1)));
  if (skip(Rest, "/*")) {
    Rest.remove_prefix(std::min(Rest.find("*/"), Rest.size()));
    skip(Rest, "*/");
    return true;
  }
  if (!skip(Rest, "//"))
    return false;
  while (!Rest.empty() && Rest[0] != '\n')
    if (!skipSplice(Rest))
      Rest.remove_prefix(1);
  return true;
}

size_t lengthOfQuoted(std::string_view Rest) {
  size_t Length = 1;
  while (Length < Rest.size() && Rest[Length] != '\n')
    if (const char C = Rest[Length++]; C == Rest[0])
      break;
    else if (C == '\\')
      ++Length;
  return std::min(Length, Rest.size());
}

size_t lengthOfWord(std::string_view Rest) {
  if (Rest[0] == '"' || Rest[0] == '\'')
    return lengthOfQuoted(Rest);
  const bool IsNumber = isDigit(Rest[Rest[0] == '.' && Rest.size() > 1]);
  size_t Length = 1;
  if (IsNumber || isLetter(Rest[0])) {
    while (Length < Rest.size() &&
           (isLetter(Rest[Length]) || isDigit(Rest[Length]) ||
            (IsNumber && Rest[Length] == '.')))
      ++Length;
    return Length;
  }
  constexpr std::string_view Repeats = "+-<>&|#", TakeEquals = "+-*/%^&|<>=!";
  if (Rest.substr(0, 2) == "->")
    return 2;
  if (Rest.size() > 1 && Rest[1] == Rest[0] &&
      Repeats.find(Rest[0]) != Repeats.npos)
    ++Length;
  return Length + (Rest.substr(Length, 1) == "=" &&
                   TakeEquals.find(Rest[0]) != TakeEquals.npos);
}

} // namespace

Words wordsOf(std::string_view Source) {
  skip(Source, "\xef\xbb\xbf");
  Words All;
  bool InDirective = false;
  while (!Source.empty()) {
    if (skipSpace(Source))
      continue;
    if (Source[0] == '\n') {
      if (InDirective)
        All.push_back(Source.substr(0, 0));
      InDirective = false;
      Source.remove_prefix(1);
      continue;
    }
    All.push_back(Source.substr(0, lengthOfWord(Source)));
    Source.remove_prefix(All.back().size());
    InDirective |= All.back() == "#";
  }
  if (InDirective)
    All.push_back(Source);
  return All;
}

bool isName(Word W) { return !W.empty() && isLetter(W[0]); }

bool isAmong(Word W, std::initializer_list<Word> Choices) {
  return std::find(Choices.begin(), Choices.end(), W) != Choices.end();
}

bool holds(const Words &All, Word W) {
  return std::find(All.begin(), All.end(), W) != All.end();
}

Cursor Cursor::takeGroup() {
  const Word *Start = At;
  int Depth = 0;
  do {
    const Word W = take();
    if (W == "#")
      while (!take().empty()) {
      }
    else if (W.size() == 1)
      Depth += int(W[0] == '(' || W[0] == '[' || W[0] == '{') -
               int(W[0] == ')' || W[0] == ']' || W[0] == '}');
  } while (Depth > 0 && !done());
  return {Start, At};
}

Cursor Cursor::takeUntil(Word Stop) {
  const Word *Start = At;
  while (!done() && peek() != Stop)
    takeGroup();
  const Cursor Taken(Start, At);
  take();
  return Taken;
}

} // namespace cuclid::text
