#include "Settings.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fnmatch.h>
#include <sstream>
#include <unistd.h>

namespace cuclid::verify {
namespace {

std::string text(const char *Variable) {
  const char *Value = std::getenv(Variable);
  return Value ? Value : "";
}

bool isSet(const char *Variable) {
  return !text(Variable).empty() && text(Variable) != "0";
}

template <class T> std::optional<T> number(const char *Variable, T Least) {
  std::string Text = text(Variable);
  if (Text.empty())
    return std::nullopt;
  T Value{};
  const char *End = Text.data() + Text.size();
  auto [Reached, Error] = std::from_chars(Text.data(), End, Value);
  if (Error == std::errc() && Reached == End && Value >= Least)
    return Value;

  const std::pair<const char *, const char *> Options[] = {
#define VERIFY_OPTION(Option, Name, Value, Help) {Name, Option},
#include <cuclid/verify_options.def>
#undef VERIFY_OPTION
  };
  const char *Option = std::ranges::find_if(Options, [&](const auto &Row) {
                         return !std::strcmp(Row.first, Variable);
                       })->second;
  throw std::invalid_argument(
      std::string(Option) + " (" + Variable + ") is '" + Text +
      "', but must be a " + (std::is_integral_v<T> ? "whole " : "") +
      "number of at least " + std::to_string(int(Least)));
}

std::vector<std::string> list(const char *Variable) {
  std::vector<std::string> Items;
  std::istringstream Text(text(Variable));
  // The commas of a template's arguments do not count.
  for (std::string Item; std::getline(Text, Item, ',');)
    if (!Items.empty() && std::ranges::count(Items.back(), '<') >
                              std::ranges::count(Items.back(), '>'))
      Items.back() += "," + Item;
    else
      Items.push_back(Item);
  return Items;
}

/// The program may change its folder, and a test suite runs many programs.
std::string path(const char *Variable) {
  std::string Path = text(Variable);
  for (size_t At = 0; (At = Path.find("%p")) != std::string::npos;)
    Path.replace(At, 2, std::to_string(getpid()));
  return Path.empty() ? Path : std::filesystem::absolute(Path).string();
}

/// A pattern may leave out the namespaces and the template's arguments.
bool matchesAny(const std::vector<std::string> &Patterns,
                const std::string &Kernel) {
  std::string Plain = Kernel.substr(0, Kernel.find('<'));
  size_t Scope = Plain.rfind(':') + 1;
  return std::ranges::any_of(Patterns, [&](const std::string &Pattern) {
    return std::ranges::any_of(
        std::array{Kernel, Plain, Kernel.substr(Scope), Plain.substr(Scope)},
        [&](const std::string &Name) {
          return fnmatch(Pattern.c_str(), Name.c_str(), 0) == 0;
        });
  });
}

} // namespace

bool Tolerance::accepts(Sort Of, double Expected, double Actual,
                        double Scale) const {
  if (Expected == Actual || (std::isnan(Expected) && std::isnan(Actual)))
    return true;
  // The error that is allowed, and the size below which precision stops
  // growing.
  auto [Usual, Least] = Of == Sort::Double  ? std::pair(1e-13, DBL_MIN)
                        : Of == Sort::Float ? std::pair(1e-5, double(FLT_MIN))
                        : Of == Sort::BFloat
                            ? std::pair(0x1p-7, double(FLT_MIN))
                            : std::pair(0x1p-10, 0x1p-14);
  double Error = std::abs(Expected - Actual);
  double Size = std::max({std::abs(Expected), std::abs(Actual), Scale, Least});
  return std::isfinite(Error) &&
         Error <= Absolute + Relative.value_or(Usual) * Size;
}

Settings Settings::fromEnvironment() {
  Settings Read;
  Read.IsStrict = isSet("CUCLID_VERIFY_STRICT");
  Read.IsReferenceOnly = isSet("CUCLID_VERIFY_REFERENCE_ONLY");
  Read.Only = list("CUCLID_VERIFY_ONLY");
  Read.Skip = list("CUCLID_VERIFY_SKIP");
  Read.Launches =
      number<uint64_t>("CUCLID_VERIFY_LAUNCHES", 1).value_or(Read.Launches);
  Read.Blocks =
      number<uint64_t>("CUCLID_VERIFY_BLOCKS", 1).value_or(Read.Blocks);
  Read.Allowed = {number("CUCLID_VERIFY_RTOL", 0.0),
                  number("CUCLID_VERIFY_ATOL", 0.0).value_or(0)};
  Read.TimeoutSeconds =
      number("CUCLID_VERIFY_TIMEOUT", 1.0).value_or(Read.TimeoutSeconds);
  Read.JsonFile = path("CUCLID_VERIFY_JSON");
  Read.JUnitFile = path("CUCLID_VERIFY_JUNIT");
  Read.VerdictFile = text("CUCLID_VERIFY_VERDICT");
  return Read;
}

bool Settings::selects(const std::string &Kernel) const {
  return (Only.empty() || matchesAny(Only, Kernel)) &&
         !matchesAny(Skip, Kernel);
}

} // namespace cuclid::verify
