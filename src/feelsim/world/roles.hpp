// The roles that a part of a level can play. The readers, the writers, the schema and the drawings all work from this
// one table, so a new role is a row here and the code for what it does to the body.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace feelsim {

/// Slopes rise or fall from left to right. A level holds no `start`; it keeps only the place.
enum class Role : std::uint8_t { empty, solid, oneWay, hazard, goal, slopeUp, slopeDown, spring, ladder, start };

enum class Collision : std::uint8_t {
  none,
  blocks,          ///< Stops the body from every side.
  top,             ///< Stops only a body that comes down on it.
  trigger,         ///< Stops nothing, and acts when it is touched.
  triggerWithTop,  ///< A trigger that has a one-way platform for a top.
};

struct RoleRow {
  Role role;
  std::string_view name;  ///< The role's name in a scenario.
  char tile;
  Collision collision;
  /// The name in a drawing's key. A role without a label is not drawn as a kind of its own.
  std::string_view label = {};
  std::string_view colour = {};
  /// A thing in a Tiled or LDtk file that has several roles gets the one with the lowest number here. A role with 0
  /// cannot be given to such a thing.
  int priority = 0;
  /// The names that are taken to mean this role in a Tiled or LDtk file, and then weaker names that give way to those.
  /// Stored scenarios depend on these lists, so they may not change.
  std::array<std::string_view, 2> usualNames = {};
};

// clang-format off
/// In the order of `Role`, which is also the order in which drawings paint them.
inline constexpr std::array roleTable{
    RoleRow{Role::empty,     "empty",     '.',  Collision::none},
    RoleRow{Role::solid,     "solid",     '#',  Collision::blocks,         "solid",   "#b4bac2", 7,
            {"solid collide collision collider collidable collisionlayer bodytypestatic",
             "ground wall floor terrain platform collisionshape"}},
    RoleRow{Role::oneWay,    "oneWay",    '=',  Collision::top,            "one-way", "#b08d57", 6,
            {"oneway onewayplatform jumpthrough jumpthru semisolid"}},
    RoleRow{Role::hazard,    "hazard",    'X',  Collision::trigger,        "hazard",  "#f2a9a2", 3,
            {"hazard spike lava acid lethal deadly death kill killzone"}},
    RoleRow{Role::goal,      "goal",      'G',  Collision::trigger,        "goal",    "#a5dfb5", 2,
            {"goal exit finish levelend levelexit"}},
    RoleRow{Role::slopeUp,   "slopeUp",   '/',  Collision::blocks},
    RoleRow{Role::slopeDown, "slopeDown", '\\', Collision::blocks},
    RoleRow{Role::spring,    "spring",    'S',  Collision::triggerWithTop, "spring",  "#f7c66b", 4,
            {"spring trampoline jumppad bouncepad"}},
    RoleRow{Role::ladder,    "ladder",    'H',  Collision::triggerWithTop, "ladder",  "#d9c7ee", 5,
            {"ladder climbable"}},
    RoleRow{Role::start,     "start",     'P',  Collision::none,           "",        "",        1,
            {"player playerstart playerspawn hero", "start startpoint spawn spawnpoint"}},
};
// clang-format on

constexpr std::size_t indexOf(Role role) { return static_cast<std::size_t>(role); }
constexpr const RoleRow& rowOf(Role role) { return roleTable[indexOf(role)]; }

/// Returns the role with this name, or `empty` if there is none.
constexpr Role roleNamed(std::string_view name) {
  for (const RoleRow& row : roleTable) {
    if (row.name == name) return row.role;
  }
  return Role::empty;
}

/// A bit for each role.
using RoleSet = std::uint32_t;
constexpr RoleSet bitOf(Role role) { return RoleSet{1} << indexOf(role); }

constexpr bool isSlope(Role role) { return role == Role::slopeUp || role == Role::slopeDown; }

/// Whether the shape itself can be stood on.
constexpr bool isGround(Role role) {
  return rowOf(role).collision == Collision::blocks || rowOf(role).collision == Collision::top;
}

/// Whether the level puts a one-way platform on top of the shape.
constexpr bool hasPlatformOnTop(Role role) { return rowOf(role).collision == Collision::triggerWithTop; }

}  // namespace feelsim
