#include <filesystem>
#include <new>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/system.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim::cli {

std::vector<CommandGroup> allCommands() {
  return {{"See what happens to a press", {runCommand(), recordCommand(), explainCommand(), plotCommand()}},
          {"Keep it that way", {checkCommand(), coverCommand(), diffCommand(), initCommand()}},
          {"Find the values", {sweepCommand(), tuneCommand(), playCommand()}},
          {"Test your own game and levels", {auditCommand(), solveCommand()}},
          {"Look up and set up", {settingsCommand(), schemaCommand(), completionCommand()}}};
}

}  // namespace feelsim::cli

int main(int argc, char** argv) {
  using namespace feelsim::cli;
  try {
    const Exit exit = dispatch(allCommands(), startUp(argc, argv));
    standardOutput().flush();
    return static_cast<int>(exit);
  } catch (const feelsim::Error& error) {
    printMessage(error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    printMessage(feelsim::printable(feelsim::pathText(error.path1())) + ": " + error.code().message());
  } catch (const std::bad_alloc&) {
    printMessage("feelsim: there is not enough memory; give it a smaller job");
  } catch (const std::exception&) {
    printMessage("feelsim: an internal error stopped the command; please report it with the input that you gave");
  }
  return static_cast<int>(Exit::error);
}
