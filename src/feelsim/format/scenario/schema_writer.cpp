#include "feelsim/format/scenario/schema_writer.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/level/level_request.hpp"
#include "feelsim/format/level/world_json.hpp"

#include <nlohmann/json.hpp>

#include "feelsim/script/scenario.hpp"

namespace feelsim {
namespace {

using Schema = nlohmann::ordered_json;

// The parts that no table of the program describes. What the tables do describe is filled in below.
constexpr const char* fixedSchema = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "feelsim scenario",
  "if": {"type": "array"}, "then": {"$ref": "#/definitions/frames"}, "else": {"$ref": "#/definitions/scenario"},
  "definitions": {
    "scenario": {
      "type": "object", "additionalProperties": false,
      "oneOf": [{"required": ["frames"]}, {"required": ["timeline"]}, {"required": ["events"]},
                {"anyOf": [{"required": ["world"]}, {"required": ["scene"]}],
                 "properties": {"frames": false, "timeline": false, "events": false}}],
      "properties": {
        "$schema": {"type": "string"},
        "version": {"const": 1, "description": "The format's version."},
        "title": {"type": "string", "description": "The heading of a report."},
        "description": {"type": "string", "description": "What the scenario shows, for its readers."},
        "fps": {"type": "number", "minimum": 1, "maximum": 10000, "default": 60, "description": "Frames a second."},
        "frames": {"if": {"type": "string"}, "then": {"minLength": 1}, "else": {"$ref": "#/definitions/frames"},
                   "description": "The frames, or a recording relative to this file. A room has none."},
        "timeline": {"$ref": "#/definitions/timeline"},
        "events": {"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/event"},
                   "description": "Changes in time order, sampled at fps. The script ends with the last."},
        "extends": {"type": "string", "description": "A *.config.json settings file, relative to this one."},
        "config": {"$ref": "#/definitions/config"},
        "label": {"$ref": "#/definitions/label"},
        "runs": {"type": "array", "minItems": 1, "maxItems": 1000, "items": {"$ref": "#/definitions/run"},
                 "description": "The script is run once for each of these."},
        "expect": {"$ref": "#/definitions/expect"},
        "world": {"$ref": "#/definitions/world"},
        "scene": {"$ref": "#/definitions/scene"},
        "recorded": {"type": "object", "required": ["events", "seen"],
                     "description": "What `record` keeps to replay the frames exactly."},
        "trail": {"type": "array", "items": {"type": "object", "required": ["from"]},
                  "description": "Where a kept route went, so that it can be repaired."},
        "show": {"type": "array", "uniqueItems": true, "description": "Further lines that the trace carries."}
      }
    },
    "scene": {
      "type": "object", "additionalProperties": false, "required": ["path"],
      "description": "The game's own level, in which the frames are played.",
      "properties": {
        "path": {"type": "string", "minLength": 1},
        "goal": {"$ref": "#/definitions/conditions"}, "hazard": {"$ref": "#/definitions/conditions"},
        "route": {"type": "string", "pattern": "\\.[jJ][sS][oO][nN]$", "description": "The file that keeps a room's inputs."},
        "keys": {"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/key"},
                 "description": "The actions that a search may press."},
        "seed": {"type": "integer", "minimum": 0}, "clock": {"type": "integer", "minimum": 0},
        "changes": {"type": "array", "items": {
          "type": "object", "additionalProperties": false, "required": ["frame", "property", "value"],
          "properties": {"frame": {"type": "integer", "minimum": 1}, "node": {"type": "string"},
                         "property": {"type": "string"}, "value": {}}}}
      }
    },
    "conditions": {"anyOf": [{"$ref": "#/definitions/condition"},
                             {"type": "array", "items": {"$ref": "#/definitions/condition"}}]},
    "condition": {
      "type": ["string", "object"], "additionalProperties": false,
      "properties": {"node": {"type": "string"}, "property": {"type": "string"}, "scene": {"type": "string"},
                     "is": {"type": ["boolean", "number", "string"]}, "atLeast": {"type": "number"}}
    },
    "run": {
      "type": "object", "additionalProperties": false, "required": ["label"],
      "properties": {"label": {"$ref": "#/definitions/label"}, "config": {"$ref": "#/definitions/config"},
                     "expect": {"$ref": "#/definitions/expect"}}
    },
    "frames": {"type": "array", "minItems": 1, "items": {"$ref": "#/definitions/frame"},
               "description": "One entry a frame. A field left out is false or empty."},
    "frame": {
      "type": "object", "additionalProperties": false,
      "properties": {
        "t": {"type": "number", "minimum": -4e9, "maximum": 4e9, "description": "Seconds. By default, from fps."},
        "jump": {"enum": [true, false, 1, 0], "description": "Jump is pressed on this frame."},
        "keys": {"type": "array", "items": {"$ref": "#/definitions/key"}, "description": "Keys held."},
        "press": {"type": "array", "items": {"$ref": "#/definitions/key"}, "description": "Presses, in order."},
        "axes": {"$ref": "#/definitions/axes"},
        "repeat": {"type": "integer", "minimum": 1, "maximum": 20000000, "description": "Frames that the entry lasts."}
      }
    },
    "event": {
      "type": "object", "additionalProperties": false,
      "oneOf": [{"required": ["t"]}, {"required": ["ms"]}], "not": {"required": ["down", "up"]},
      "properties": {
        "t": {"type": "number", "minimum": -4e9, "maximum": 4e9, "description": "Seconds."},
        "ms": {"type": "number", "minimum": -4e12, "maximum": 4e12, "description": "Milliseconds, in place of t."},
        "start": {"enum": [true, false, 1, 0], "description": "On the first event: frame 0 is at this time, not at 0."},
        "down": {"$ref": "#/definitions/key"}, "up": {"$ref": "#/definitions/key"},
        "repeat": {"enum": [true, false, 1, 0], "description": "This down is the keyboard's auto-repeat."},
        "axes": {"$ref": "#/definitions/axes"}
      }
    },
    "axes": {"type": "object", "propertyNames": {"$ref": "#/definitions/key"}, "description": "Sticks and triggers.",
             "additionalProperties": {"type": "number", "minimum": -1, "maximum": 1}},
    "bindings": {
      "if": {"type": "string"}, "then": {"$ref": "#/definitions/bindingSet"},
      "else": {"type": "object", "propertyNames": {"$ref": "#/definitions/key"},
               "properties": {"extends": {"$ref": "#/definitions/bindingSet"}},
               "additionalProperties": {"type": "array", "uniqueItems": true, "items": {"$ref": "#/definitions/key"}}}
    },
    "game": {"type": "object", "additionalProperties": {"type": ["number", "boolean", "string"]}},
    "timeline": {
      "type": "object", "additionalProperties": false, "minProperties": 1,
      "description": "One string a field and one character a frame: # or 1 is on, and . _ or 0 is off.",
      "properties": {
        "jump": {"$ref": "#/definitions/lane"},
        "keys": {"type": "object", "propertyNames": {"$ref": "#/definitions/key"},
                 "additionalProperties": {"$ref": "#/definitions/lane"}}
      }
    },
    "world": {"if": {"required": ["file"]}, "then": {"$ref": "#/definitions/fileWorld"},
              "else": {"$ref": "#/definitions/inlineWorld"}},
    "names": {"type": ["string", "integer", "array"], "items": {"type": ["string", "integer"]},
              "description": "Layers, values, entities, objects, tiles such as tile:26, or true properties. Guessed if left out; [] is none."},
    "edges": {"enum": ["open", "walls"], "default": "open", "description": "With walls, the sides and the top are solid."},
    "place": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "edge": {"type": "string"},
    "goals": {"anyOf": [{"$ref": "#/definitions/place"}, {"$ref": "#/definitions/edge"}, {"type": ["string", "integer"]},
                        {"type": "array",
                         "items": {"anyOf": [{"$ref": "#/definitions/place"}, {"type": ["string", "integer"]}]}}],
              "description": "A name, [x, y], an edge such as edge:right, or a list of these."},
    "fileWorld": {
      "type": "object", "additionalProperties": false, "description": "A level from Tiled or LDtk.",
      "properties": {
        "file": {"type": "string", "description": "A Tiled map or an LDtk project, relative to this file."},
        "level": {"type": "string", "description": "Which level of an LDtk project. A room without it is every level."},
        "tileSize": {"type": "number", "minimum": 0.001, "maximum": 1000000, "default": 1},
        "solids": {"type": "array", "items": {"$ref": "#/definitions/solid"}, "description": "Shapes to add to the file's."},
        "edges": {"$ref": "#/definitions/edges"},
        "goal": {"$ref": "#/definitions/goals"},
        "start": {"anyOf": [{"type": ["string", "array"], "items": {"type": "string"}},
                            {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}],
                  "description": "A name, or the middle of the feet as [x, y]."}
      }
    },
    "inlineWorld": {
      "type": "object", "additionalProperties": false, "description": "A level. {} is an endless floor.",
      "properties": {
        "tiles": {"type": "array", "minItems": 1, "items": {"type": "string"}},
        "tileSize": {"type": "number", "minimum": 0.001, "maximum": 1000000, "default": 1},
        "solids": {"type": "array", "items": {"$ref": "#/definitions/solid"}, "description": "Shapes of any size."},
        "start": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2,
                  "description": "The middle of the feet as [x, y], in place of P."},
        "edges": {"$ref": "#/definitions/edges"},
        "goal": {"anyOf": [{"$ref": "#/definitions/place"}, {"$ref": "#/definitions/edge"},
                           {"type": "array",
                            "items": {"anyOf": [{"$ref": "#/definitions/place"}, {"$ref": "#/definitions/edge"}]}}],
                 "description": "[x, y], an edge such as edge:right, or a list of these."},
        "floor": {"enum": [true, false, 1, 0], "description": "An endless floor at y = 0. On unless there are tiles."}
      }
    },
    "solid": {
      "type": "object", "additionalProperties": false, "required": ["x", "y", "width", "height"],
      "properties": {
        "x": {"type": "number", "description": "The left side."}, "y": {"type": "number", "description": "The bottom."},
        "width": {"type": "number", "minimum": 0.001}, "height": {"type": "number", "minimum": 0.001},
        "type": {"default": "solid"}
      }
    },
    "lane": {"type": "string", "pattern": "^[#1._0 |]*$"},
    "key": {"type": "string", "pattern": "^\\s*[^\\s*^+,]{1,64}\\s*$"},
    "label": {"type": "string", "minLength": 1, "description": "The run's name in the output."},
    "duration": {"anyOf": [{"type": "number", "minimum": 0, "maximum": 1},
                           {"type": "string", "pattern": "^([0-9.]+([eE][-+]?[0-9]+)? *(ms|s)?|[0-9]+ *f)$"}]},
    "action": {
      "if": {"type": "string"}, "then": {"$ref": "#/definitions/key"},
      "else": {"type": "object", "additionalProperties": false, "required": ["key"],
               "properties": {"key": {"$ref": "#/definitions/key"}, "window": {"$ref": "#/definitions/duration"},
                              "busy": {"$ref": "#/definitions/duration"}, "cooldown": {"$ref": "#/definitions/duration"},
                              "when": {"enum": ["anywhere", "ground", "air"]},
                              "repeatAfter": {"$ref": "#/definitions/duration"},
                              "repeatEvery": {"$ref": "#/definitions/duration"},
                              "cancel": {"type": "array", "items": {"$ref": "#/definitions/cancel"}}}}
    },
    "cancel": {
      "type": "object", "additionalProperties": false, "required": ["into"],
      "description": "From the action's age `from` to `to`, a press of `into` ends it, and fires as itself or as `as`.",
      "properties": {"into": {"$ref": "#/definitions/key"}, "as": {"$ref": "#/definitions/key"},
                     "from": {"$ref": "#/definitions/duration"}, "to": {"$ref": "#/definitions/duration"}}
    },
    "command": {
      "type": "object", "additionalProperties": false, "required": ["name", "input"],
      "properties": {
        "name": {"$ref": "#/definitions/key"},
        "input": {"type": "string", "minLength": 1,
                  "description": "Such as 2 3 6 punch, 6 5 6, jump+kick, [4]45f 6 punch, [shield] kick, [b]12f or [b]<12f ]b[."},
        "within": {"$ref": "#/definitions/duration"}, "leeway": {"$ref": "#/definitions/duration"}
      }
    },
    "expected": {"anyOf": [{"type": "number"},
                           {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}]},
    "expect": {"type": "object", "additionalProperties": false,
               "patternProperties": {"^actions\\..+$": {"$ref": "#/definitions/expected"}},
               "description": "Columns that `check` holds to a number or to [min, max]."},
    "config": {"type": "object", "additionalProperties": false, "description": "Settings."}
  }
})json";

Schema schemaWith(const char* key, Schema value) {
  Schema schema;
  schema[key] = std::move(value);
  return schema;
}

/// Draft 7 ignores whatever stands beside a $ref, so the reference is wrapped.
Schema referenceTo(const std::string& name) {
  return schemaWith("allOf", Schema::array({schemaWith("$ref", "#/definitions/" + name)}));
}

Schema eitherOf(const Schema& a, const Schema& b) { return schemaWith("anyOf", Schema::array({a, b})); }
Schema flagSchema() { return schemaWith("enum", Schema::array({true, false, 1, 0})); }

Schema rangeSchema(const char* type, double min, double max) {
  Schema schema = schemaWith("type", type);
  schema["minimum"] = min;
  schema["maximum"] = max;
  return schema;
}

Schema ownValueSchema(const Setting& setting) {
  Schema whole = rangeSchema("integer", setting.min, setting.max);
  switch (setting.type) {
    case SettingType::duration: return referenceTo("duration");
    case SettingType::time: return eitherOf(referenceTo("duration"), schemaWith("const", "off"));
    case SettingType::frames: return eitherOf(whole, Schema::parse(R"({"type": "string", "pattern": "^-?[0-9]+f$"})"));
    case SettingType::integer: return whole;
    case SettingType::number: return rangeSchema("number", setting.min, setting.max);
    case SettingType::allowance: return eitherOf(whole, schemaWith("const", "unlimited"));
    case SettingType::numberOrOff:
      return eitherOf(rangeSchema("number", setting.min < 1 ? 0 : setting.min, setting.max),
                      schemaWith("const", "off"));
    case SettingType::bindings: return referenceTo("bindings");
    case SettingType::gameValue:
    case SettingType::gameValues: return referenceTo("game");
    case SettingType::flag: return flagSchema();
    case SettingType::choice: return schemaWith("enum", setting.choices);
    case SettingType::commands:
      return Schema::parse(R"({"type": "array", "maxItems": 64, "items": {"$ref": "#/definitions/command"}})");
    case SettingType::actions: return Schema::parse(R"({"type": "array", "items": {"$ref": "#/definitions/action"}})");
  }
  return whole;
}

Schema valueSchema(const Setting& setting) {
  if (setting.sameAs.empty()) return ownValueSchema(setting);
  return eitherOf(ownValueSchema(setting), schemaWith("const", setting.sameAs));
}

void describeProperty(Schema& object, const std::string& name, Schema property, const std::string& help) {
  property["description"] = help;
  object["properties"][name] = std::move(property);
}

void describeSettings(Schema& config) {
  for (const Setting& setting : settingTable()) {
    const std::size_t dot = setting.name.find('.');
    Schema& group = dot == std::string::npos ? config : config["properties"][setting.name.substr(0, dot)];
    group["type"] = "object";
    group["additionalProperties"] = false;
    describeProperty(group, setting.name.substr(dot + 1), valueSchema(setting), setting.help);
    if (setting.alias.empty()) continue;
    Schema value = valueSchema(setting);
    if (setting.type == SettingType::duration)
      value = eitherOf(rangeSchema("number", 0, limits::durationSeconds), value);
    describeProperty(group, setting.alias, value, "Another spelling of " + setting.name + ".");
  }
}

void describeRoles(Schema& definitions) {
  for (const Role role : levelFileRoles()) {
    if (role != Role::start && role != Role::goal)
      definitions["fileWorld"]["properties"][std::string(rowOf(role).name)] = referenceTo("names");
  }
  definitions["edge"]["enum"] = std::vector<std::string>(mapEdgeNames.begin(), mapEdgeNames.end());
  std::string characters;
  std::vector<std::string> meanings;
  for (const RoleRow& row : roleTable) {
    characters.append(row.tile == '\\' ? 2 : 1, row.tile);
    meanings.push_back(std::string{row.tile, ' '}.append(row.name));
  }
  Schema& tiles = definitions["inlineWorld"]["properties"]["tiles"];
  tiles["items"]["pattern"] = "^[" + characters + "]+$";
  tiles["description"] = "Rows, top first: " + join(meanings, ", ") + ".";
  definitions["solid"]["properties"]["type"]["enum"] = solidTypeNames();
}

Schema wholeSchema() {
  Schema schema = Schema::parse(fixedSchema);
  Schema& definitions = schema["definitions"];
  for (const NamedFlag& named : namedFlags()) {
    describeProperty(definitions["frame"], named.name, flagSchema(), named.help);
    describeProperty(definitions["timeline"], named.name, referenceTo("lane"), named.help);
  }
  for (const char* side : {"left", "right"}) definitions["frame"]["properties"]["wall"]["enum"].push_back(side);
  definitions["frame"]["properties"]["facing"]["enum"] = Schema::array({"left", "right"});
  for (const NamedFlag& named : namedFlags()) {
    const Schema asInFrames = definitions["frame"]["properties"][named.name];
    definitions["event"]["properties"][named.name] = asInFrames;
  }
  definitions["bindingSet"] = schemaWith("enum", bindingSetNames());
  for (const Column& column : columnTable()) {
    describeProperty(definitions["expect"], column.name, referenceTo("expected"), column.help);
  }
  definitions["scenario"]["properties"]["show"]["items"]["enum"] = showNames();
  describeRoles(definitions);
  describeSettings(definitions["config"]);
  return schema;
}

}  // namespace

std::string scenarioSchema() { return wholeSchema().dump(2) + "\n"; }

std::string configSchema() {
  Schema schema = wholeSchema();
  for (const char* key : {"if", "then", "else"}) schema.erase(key);
  schema["title"] = "feelsim settings file";
  schema["allOf"] = referenceTo("config")["allOf"];
  Schema world = schema["definitions"]["fileWorld"];
  for (const char* key : {"file", "level", "solids"}) world["properties"].erase(key);
  world["description"] = "What the levels of a game share.";
  schema["definitions"]["config"]["properties"]["world"] = world;
  return schema.dump(2) + "\n";
}

}  // namespace feelsim
