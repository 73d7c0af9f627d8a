#include "feelsim/format/file/files.hpp"

#include "feelsim/report/drawing/labels.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {

TEST_CASE("An atomic file changes on commit and not before", "[format]") {
  const TempDir dir;
  const std::string path = dir.write("a.txt", "old");
  {
    AtomicFile abandoned(path);
    abandoned.write("lost");
    AtomicFile kept(path);
    kept.write("new");
    CHECK(dir.read("a.txt") == "old");
    kept.commit();
  }
  CHECK(dir.read("a.txt") == "new");
  CHECK(dir.shell("ls -A").out == "a.txt\n");
}

TEST_CASE("Abandoning all files removes their drafts", "[format]") {
  const TempDir dir;
  const AtomicFile file(dir.path() / "a.txt");
  CHECK_THAT(dir.shell("ls -A").out, startsWith("."));
  AtomicFile::abandonAll();
  CHECK(dir.shell("ls -A").out.empty());
}

TEST_CASE("Replacing a file keeps its permissions, and a link to it", "[format]") {
  const TempDir dir;
  const std::string path = dir.write("a.txt", "old");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  std::filesystem::create_symlink("a.txt", dir.path() / "link");
  replaceFile(dir.path() / "link", "new");
  CHECK(dir.read("a.txt") == "new");
  CHECK(is_symlink(dir.path() / "link"));
  CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms::owner_all);
}

TEST_CASE("A failed write names the file and the reason", "[format]") {
  const TempDir dir;
  CHECK_THROWS_WITH(replaceFile(dir.path() / "no" / "a.txt", "x"),
                    endsWith("no/a.txt: cannot write: No such file or directory; create its folder first"));
  CHECK_THROWS_WITH(replaceFile(dir.path(), "x"), contains("Is a directory"));
}

TEST_CASE("Text stays text in XML", "[format]") {
  CHECK(xmlText("<a b='c'>&\"]]>跳") == "&lt;a b=&apos;c&apos;&gt;&amp;&quot;]]&gt;跳");
  CHECK(xmlText("\x01\xFF\xEF\xBF\xBF") == R"(\x01\xff\xef\xbf\xbf)");
}

}  // namespace feelsim::test
