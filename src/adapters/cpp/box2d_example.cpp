// feelsim's jump rule in a Box2D character, for Box2D 2.4 or 3. As in most such games, a sensor under the feet finds
// the ground, and it still touches the floor for a moment after take-off.
#include <box2d/box2d.h>

#include <feelsim/core/jump.hpp>

#include "feelsim_driver.hpp"

namespace {

constexpr float halfHeight = 0.9F;   // Metres.
constexpr float sensorDepth = 0.2F;  // Below the feet.
constexpr float jumpSpeed = 8;
constexpr float gravity = 20;
constexpr float restingGap = 0.015F;

// A body with its origin at its feet, and a floor that can be taken away.
#ifdef b2_linearSlop  // Box2D 2.4.
class Physics {
 public:
  Physics() {
    b2BodyDef definition;
    definition.enabled = false;
    floor_ = world_.CreateBody(&definition);
    addBox(floor_, 10, 1, -1);
    definition.enabled = true;
    definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.allowSleep = false;
    body_ = world_.CreateBody(&definition);
    addBox(body_, 0.3F, halfHeight, halfHeight);
    sensor_ = addBox(body_, 0.25F, sensorDepth, 0);
    sensor_->SetSensor(true);
  }

  bool grounded() const {
    for (const b2ContactEdge* edge = body_->GetContactList(); edge != nullptr; edge = edge->next) {
      const b2Contact& contact = *edge->contact;
      if (contact.IsTouching() && (contact.GetFixtureA() == sensor_ || contact.GetFixtureB() == sensor_)) return true;
    }
    return false;
  }

  float height() const { return body_->GetPosition().y; }
  void setRise(float speed) { body_->SetLinearVelocity({0, speed}); }
  void moveTo(float y) { body_->SetTransform({0, y}, 0); }
  void enableFloor(bool enabled) { floor_->SetEnabled(enabled); }
  void step(float dt) { world_.Step(dt, 8, 3); }

 private:
  static b2Fixture* addBox(b2Body* body, float halfWidth, float halfTall, float centreY) {
    b2PolygonShape shape;
    shape.SetAsBox(halfWidth, halfTall, {0, centreY}, 0);
    return body->CreateFixture(&shape, 1);
  }

  b2World world_{{0, -gravity}};
  b2Body* floor_ = nullptr;
  b2Body* body_ = nullptr;
  b2Fixture* sensor_ = nullptr;
};
#else
class Physics {
 public:
  Physics() {
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = {0, -gravity};
    world.enableSleep = false;
    world_ = b2CreateWorld(&world);
    b2BodyDef definition = b2DefaultBodyDef();
    floor_ = b2CreateBody(world_, &definition);
    addBox(floor_, 10, 1, -1);
    b2Body_Disable(floor_);
    definition.type = b2_dynamicBody;
    body_ = b2CreateBody(world_, &definition);
    addBox(body_, 0.3F, halfHeight, halfHeight);
  }
  ~Physics() { b2DestroyWorld(world_); }
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;

  /// A ray does the sensor's work, since sensors differ from one 3.x to the next.
  bool grounded() const {
    const b2Vec2 besideKnee{0.4F, height() + sensorDepth};
    return b2World_CastRayClosest(world_, besideKnee, {0, -2 * sensorDepth}, b2DefaultQueryFilter()).hit;
  }

  float height() const { return b2Body_GetPosition(body_).y; }
  void setRise(float speed) { b2Body_SetLinearVelocity(body_, {0, speed}); }
  void moveTo(float y) { b2Body_SetTransform(body_, {0, y}, b2Rot_identity); }
  void enableFloor(bool enabled) { (enabled ? b2Body_Enable : b2Body_Disable)(floor_); }
  void step(float dt) { b2World_Step(world_, dt, 4); }

 private:
  static void addBox(b2BodyId body, float halfWidth, float halfTall, float centreY) {
    const b2Polygon box = b2MakeBox(halfWidth, halfTall);
    const b2Polygon placed = b2TransformPolygon({{0, centreY}, b2Rot_identity}, &box);
    const b2ShapeDef definition = b2DefaultShapeDef();
    b2CreatePolygonShape(body, &definition, &placed);
  }

  b2WorldId world_{};
  b2BodyId floor_{};
  b2BodyId body_{};
};
#endif

feelsim::JumpConfig jumpConfig(const feelsim_driver::Config& given) {
  feelsim::JumpConfig config;
  config.buffer.amount = given["buffer"].number(config.buffer.amount);
  config.coyote.amount = given["coyote"].number(config.coyote.amount);
  config.takeoffGuard.amount = given["takeoffGuard"].number(config.takeoffGuard.amount);
  config.requireHold = given["requireHold"].flag(config.requireHold);
  return config;
}

/// The game's side.
class Character {
 public:
  explicit Character(const feelsim::JumpConfig& config) : config_(config) {}

  /// Returns whether it jumped.
  bool update(Physics& physics, double time, bool pressed, bool held) {
    feelsim::JumpInput input;
    input.situation.now = clock_.advance(time);
    input.situation.grounded = physics.grounded();
    input.situation.jumpHeld = held;
    input.pressed = pressed;
    if (feelsim::stepJump(config_, state_, input) == feelsim::JumpKind::none) return false;
    physics.setRise(jumpSpeed);
    return true;
  }

 private:
  feelsim::JumpConfig config_;
  feelsim::JumpState state_;
  feelsim::RunningClock clock_;
};

/// The driver's side: the character, and a floor that the script adds and removes.
class Stage {
 public:
  explicit Stage(const feelsim_driver::Config& config) : character_(jumpConfig(config)) {}

  feelsim_driver::Step step(const feelsim_driver::Frame& frame) {
    setFloor(frame.grounded);
    feelsim_driver::Step result;
    result.grounded = physics_.grounded();
    result.jumped = character_.update(physics_, frame.t, frame.jump, frame.held("jump"));
    physics_.step(static_cast<float>(frame.dt));
    result.y = floorLevel_ + physics_.height() - restingGap;
    return result;
  }

 private:
  void setFloor(bool wanted) {
    if (wanted == hasFloor_) return;
    hasFloor_ = wanted;
    physics_.enableFloor(wanted);
    if (!wanted) return;
    // A new floor is a landing, wherever the character had got to. A step of no time finds the contact.
    floorLevel_ += physics_.height() - restingGap;
    physics_.moveTo(restingGap);
    physics_.setRise(0);
    physics_.step(0);
  }

  Physics physics_;
  Character character_;
  bool hasFloor_ = false;
  double floorLevel_ = 0;  ///< Added to heights, so that the move to a new floor is no part of the path.
};

}  // namespace

int main() { return feelsim_driver::serve<Stage>({"Box2D"}); }
