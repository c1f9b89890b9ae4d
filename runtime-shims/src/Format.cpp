#include "Format.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace cuclid {
namespace {

bool isOneOf(char Letter, std::string_view Set) {
  return Set.find(Letter) != std::string_view::npos;
}

template <class T> std::string printed(const std::string &Conversion, T Value) {
  std::string Text(
      std::max(0, std::snprintf(nullptr, 0, Conversion.c_str(), Value)), '\0');
  std::snprintf(Text.data(), Text.size() + 1, Conversion.c_str(), Value);
  return Text;
}

/// What the conversions of one call consume, in order.
class Operands {
public:
  Operands(std::string_view Strings, const std::vector<uint64_t> &Args)
      : Strings(Strings), Args(Args) {}

  size_t remaining() const { return Args.size() - Taken; }
  uint64_t takeArg() { return Args[Taken++]; }
  std::string takeString() {
    std::string Text(Strings.substr(0, Strings.find('\0')));
    Strings.remove_prefix(std::min(Strings.size(), Text.size() + 1));
    return Text;
  }

private:
  std::string_view Strings;
  const std::vector<uint64_t> &Args;
  size_t Taken = 0;
};

/// Writes the value of each `*` into the flags, width and precision.
std::string resolveStars(std::string_view Layout, Operands &From) {
  std::string Resolved = "%";
  for (char Letter : Layout) {
    if (Letter != '*') {
      Resolved += Letter;
      continue;
    }
    auto Value = int(From.takeArg());
    if (Value < 0 && Resolved.back() == '.')
      Resolved.pop_back();
    else
      Resolved += std::to_string(Value);
  }
  return Resolved;
}

std::string formatValue(const std::string &Layout, std::string_view Length,
                        char Type, Operands &From) {
  uint64_t Bits = From.takeArg();
  if (Type == 's')
    return printed(Layout + Type, From.takeString().c_str());
  if (Type == 'p')
    return printed(Layout + Type, reinterpret_cast<void *>(Bits));
  if (Type == 'c')
    return printed(Layout + Type, int(Bits));
  if (isOneOf(Type, "diouxX")) {
    if (Length.empty() || Length == "h" || Length == "hh")
      return printed(Layout + std::string(Length) + Type, int(Bits));
    return printed(Layout + "ll" + Type, static_cast<long long>(Bits));
  }
  double Real = 0;
  std::memcpy(&Real, &Bits, sizeof Real);
  return printed(Layout + Type, Real);
}

/// Formats what \p Format starts with, which follows a `%`, and removes it.
std::string formatConversion(std::string_view &Format, Operands &From) {
  size_t LengthAt =
      std::min(Format.find_first_not_of("-+ #0123456789.*"), Format.size());
  size_t TypeAt =
      std::min(Format.find_first_not_of("hlLjzt", LengthAt), Format.size());
  std::string_view Whole = Format.substr(0, TypeAt + 1),
                   Layout = Format.substr(0, LengthAt);
  char Type = TypeAt < Format.size() ? Format[TypeAt] : '\0';
  Format.remove_prefix(Whole.size());

  if (Type == '%')
    return "%";
  size_t Stars = std::count(Layout.begin(), Layout.end(), '*');
  if (!isOneOf(Type, "cspdiouxXeEfFgGaA") || Stars >= From.remaining())
    return "%" + std::string(Whole);
  return formatValue(resolveStars(Layout, From),
                     Whole.substr(LengthAt, TypeAt - LengthAt), Type, From);
}

} // namespace

std::string formatRecord(std::string_view Strings,
                         const std::vector<uint64_t> &Args) {
  Operands From(Strings, Args);
  std::string Format = From.takeString(), Text;
  for (std::string_view Rest = Format;;) {
    size_t Percent = Rest.find('%');
    Text += Rest.substr(0, Percent);
    if (Percent == std::string_view::npos)
      return Text;
    Rest.remove_prefix(Percent + 1);
    Text += formatConversion(Rest, From);
  }
}

} // namespace cuclid
