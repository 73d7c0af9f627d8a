#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "feelsim/format/scenario/schema_writer.hpp"

namespace feelsim::cli {

Command schemaCommand() {
  const auto kind = std::make_shared<std::string>("scenario");
  const auto action = [kind] {
    standardOutput() << (*kind == "scenario" ? scenarioSchema() : configSchema());
    return Exit::fine;
  };
  return {"schema",
          "Print the JSON Schema with which an editor completes and checks scenarios.",
          "Save it beside your scenarios, and point your editor to it.",
          "scenarios",
          {"feelsim schema > feelsim.schema.json"},
          {{"--for", "", kind.get(), "The kind of file; scenario by default.", {"scenario", "config"}}},
          action};
}

}  // namespace feelsim::cli
