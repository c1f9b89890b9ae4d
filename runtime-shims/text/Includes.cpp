#include <cuclid/text/Includes.h>

#include <cuclid/text/Words.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace fs = std::filesystem;

namespace cuclid::text {
namespace {

class Inliner {
public:
  explicit Inliner(std::vector<std::string> &Read) : Read(Read) {}

  bool add(const fs::path &File) {
    const std::optional<std::string> Source = readWhole(File);
    if (!Source)
      return false;
    Read.push_back(File);
    Closed.insert(File);
    std::string_view Text = *Source;
    if (Text.substr(0, 3) == "\xef\xbb\xbf")
      Text.remove_prefix(3);
    size_t Done = 0;
    auto OffsetOf = [&](Word W) { return size_t(W.data() - Text.data()); };
    bool IsReadOnce = false;
    Result += lineDirective(1, File.filename().string());

    const Words All = wordsOf(Text);
    for (Cursor Rest(All); !Rest.done();) {
      const bool IsOnce = Rest.peek(1) == "pragma" && Rest.peek(2) == "once";
      const bool IsQuoted = Rest.peek(2).size() > 2 && Rest.peek(2)[0] == '"';
      if (Rest.peek() != "#" ||
          !(IsOnce || (Rest.peek(1) == "include" && IsQuoted))) {
        Rest.take();
        continue;
      }
      const Cursor Line = Rest.takeGroup();
      Result += Text.substr(Done, OffsetOf(Line.peek()) - Done);
      Done = OffsetOf(Line.end()[-1]);
      IsReadOnce |= IsOnce;
      if (IsOnce)
        continue;
      if (!include(File.parent_path(), Line.peek(2)))
        return false;
      // The rest of the directive's line comes next.
      Result +=
          lineDirective(std::count(Text.begin(), Text.begin() + Done, '\n') + 1,
                        File.filename().string());
    }
    Result.append(Text.substr(Done)).push_back('\n');
    if (!IsReadOnce)
      Closed.erase(File);
    return true;
  }

  std::string Result;

private:
  bool include(const fs::path &Folder, Word Quoted) {
    const Word Name = Quoted.substr(1, Quoted.size() - 2);
    const fs::path Header = (Folder / Name).lexically_normal();
    // `cuclid translate` puts copies of the helpers beside its output.
    std::error_code Ignored;
    const bool IsCopy = fs::exists(Folder / "cuclid/cuclid.cl", Ignored) &&
                        (fs::path(Name).parent_path() == "cuclid" ||
                         (Name.front() != '.' &&
                          fs::exists(Folder / "cuclid" / Name, Ignored)));
    if (!IsCopy && fs::exists(Header, Ignored))
      return Closed.count(Header) || add(Header);
    if (Closed.insert(Name).second)
      Result.append("\n#include ").append(Quoted).push_back('\n');
    return true;
  }

  std::vector<std::string> &Read;
  /// What is being read, or is to be read only once.
  std::set<fs::path> Closed;
};

} // namespace

std::optional<std::string> readWhole(const std::string &Path) {
  std::ifstream File(Path, std::ios::binary);
  if (!File)
    return std::nullopt;
  std::ostringstream Text;
  Text << File.rdbuf();
  return Text.str();
}

std::optional<std::string> readWithHeaders(const std::string &Path,
                                           std::vector<std::string> &Read) {
  Inliner Whole(Read);
  if (!Whole.add(fs::path(Path).lexically_normal()))
    return std::nullopt;
  return std::move(Whole.Result);
}

std::string lineDirective(size_t Number, std::string_view Name) {
  std::string Plain(Name);
  std::replace_if(
      Plain.begin(), Plain.end(),
      [](unsigned char Letter) {
        return Letter < ' ' || Letter > '~' || Letter == '"' || Letter == '\\';
      },
      '_');
  return "#line " + std::to_string(Number) + " \"" + Plain + "\"\n";
}

} // namespace cuclid::text
