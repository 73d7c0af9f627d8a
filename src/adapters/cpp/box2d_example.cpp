// feelsim's jump rule in a Box2D 2.4 character. As in most such games, a sensor under the feet finds the ground,
// and it still touches the floor for a moment after take-off.
#include <box2d/box2d.h>

#include <feelsim/core/jump.hpp>

#include "feelsim_driver.hpp"

namespace {

constexpr float halfHeight = 0.9F;   // Metres.
constexpr float sensorDepth = 0.2F;  // Below the feet.
constexpr float jumpSpeed = 8;

b2PolygonShape box(float halfWidth, float halfTall, float centreY) {
  b2PolygonShape shape;
  shape.SetAsBox(halfWidth, halfTall, {0, centreY}, 0);
  return shape;
}

/// The game's side. The body's origin is at its feet.
class Character {
 public:
  Character(b2World& world, const feelsim::JumpConfig& config) : config_(config) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.allowSleep = false;
    body_ = world.CreateBody(&definition);
    const b2PolygonShape trunk = box(0.3F, halfHeight, halfHeight);
    body_->CreateFixture(&trunk, 1);
    const b2PolygonShape foot = box(0.25F, sensorDepth, 0);
    sensor_ = body_->CreateFixture(&foot, 0);
    sensor_->SetSensor(true);
  }

  bool grounded() const {
    for (const b2ContactEdge* edge = body_->GetContactList(); edge != nullptr; edge = edge->next) {
      const b2Contact& contact = *edge->contact;
      if (contact.IsTouching() && (contact.GetFixtureA() == sensor_ || contact.GetFixtureB() == sensor_)) return true;
    }
    return false;
  }

  /// Returns whether it jumped.
  bool update(double time, bool pressed, bool held) {
    feelsim::JumpInput input;
    input.situation.now = clock_.advance(time);
    input.situation.grounded = grounded();
    input.situation.jumpHeld = held;
    input.pressed = pressed;
    if (feelsim::stepJump(config_, state_, input) == feelsim::JumpKind::none) return false;
    body_->SetLinearVelocity({body_->GetLinearVelocity().x, jumpSpeed});
    return true;
  }

  void standAt(b2Vec2 position) {
    body_->SetTransform(position, 0);
    body_->SetLinearVelocity({0, 0});
  }

 private:
  feelsim::JumpConfig config_;
  feelsim::JumpState state_;
  feelsim::RunningClock clock_;
  b2Body* body_ = nullptr;
  b2Fixture* sensor_ = nullptr;
};

feelsim::JumpConfig jumpConfig(const feelsim_driver::Config& given) {
  feelsim::JumpConfig config;
  config.buffer.amount = given["buffer"].number(config.buffer.amount);
  config.coyote.amount = given["coyote"].number(config.coyote.amount);
  config.takeoffGuard.amount = given["takeoffGuard"].number(config.takeoffGuard.amount);
  config.requireHold = given["requireHold"].flag(config.requireHold);
  return config;
}

/// The driver's side: the character, and a floor that the script adds and removes.
class Stage {
 public:
  explicit Stage(const feelsim_driver::Config& config) : character_(world_, jumpConfig(config)) {
    b2BodyDef definition;
    definition.enabled = false;
    floor_ = world_.CreateBody(&definition);
    const b2PolygonShape slab = box(10, 1, -1);
    floor_->CreateFixture(&slab, 0);
  }

  feelsim_driver::Step step(const feelsim_driver::Frame& frame) {
    setFloor(frame.grounded);
    feelsim_driver::Step result;
    result.grounded = character_.grounded();
    result.jumped = character_.update(frame.t, frame.jump, frame.held("jump"));
    world_.Step(static_cast<float>(frame.dt), 8, 3);
    return result;
  }

 private:
  void setFloor(bool wanted) {
    if (wanted == floor_->IsEnabled()) return;
    floor_->SetEnabled(wanted);
    if (!wanted) return;
    // A new floor is a landing, wherever the character had got to. A step of no time finds the contact.
    character_.standAt({0, 3 * b2_linearSlop});
    world_.Step(0, 0, 0);
  }

  b2World world_{{0, -20}};
  Character character_;
  b2Body* floor_ = nullptr;
};

}  // namespace

int main() { return feelsim_driver::serve<Stage>(); }
