// A controller that owns its physics: a Matter.js body, on a floor that the script adds and removes.
import Matter from "matter-js";
import { serve } from "./feelsim-driver.mjs";

const { Bodies, Body, Composite, Engine, Query } = Matter;
const HEIGHT = 32;
const FLOOR_DEPTH = 100;
const JUMP_SPEED = 8; // Pixels per 60th of a second.
const LONGEST_STEP = 1 / 60; // Matter.js advises against longer ones.
const SLACK = 1e-6; // Rounding must not decide a press on the very edge of a window.

class Player {
  body = Bodies.rectangle(0, -HEIGHT / 2, 16, HEIGHT, { inertia: Infinity });
  sincePress = Infinity;
  sinceGround = Infinity;

  constructor({ buffer = 0.12, coyote = 0.1 }) {
    this.buffer = buffer;
    this.coyote = coyote;
  }

  /** @param {Matter.Body[]} platforms */
  isOn(platforms) {
    const feet = { x: this.body.position.x, y: this.body.position.y + HEIGHT / 2 + 1 };
    // Just after take-off the feet are still near the floor, so a rising body does not count.
    return Body.getVelocity(this.body).y > -1 && Query.point(platforms, feet).length > 0;
  }

  /**
   * @param {number} dt
   * @param {boolean} grounded
   * @param {boolean} pressed
   */
  update(dt, grounded, pressed) {
    this.sincePress = pressed ? 0 : this.sincePress + dt;
    this.sinceGround = grounded ? 0 : this.sinceGround + dt;
    if (this.sincePress > this.buffer + SLACK || this.sinceGround > this.coyote + SLACK) return false;
    this.sincePress = Infinity;
    this.sinceGround = Infinity;
    Body.setVelocity(this.body, { x: 0, y: -JUMP_SPEED });
    return true;
  }
}

serve((config) => {
  const engine = Engine.create();
  const player = new Player(config);
  const floor = Bodies.rectangle(0, 0, 200, FLOOR_DEPTH, { isStatic: true });
  const feet = () => player.body.position.y + HEIGHT / 2;
  let hasFloor = false;
  Composite.add(engine.world, player.body);

  /** @param {boolean} wanted */
  function setFloor(wanted) {
    if (wanted === hasFloor) return;
    hasFloor = wanted;
    if (wanted) {
      // A new floor is a landing, wherever the player had got to.
      Composite.add(engine.world, floor);
      Body.setPosition(floor, { x: player.body.position.x, y: feet() + FLOOR_DEPTH / 2 });
      Body.setVelocity(player.body, { x: 0, y: 0 });
    } else {
      Composite.remove(engine.world, floor);
    }
  }

  return {
    step(frame) {
      setFloor(frame.grounded);
      const grounded = player.isOn(hasFloor ? [floor] : []);
      const jumped = player.update(frame.dt, grounded, frame.jump);
      const steps = Math.ceil(frame.dt / LONGEST_STEP - SLACK);
      for (let step = 0; step < steps; step++) Engine.update(engine, (frame.dt * 1000) / steps);
      return { jumped, grounded, x: player.body.position.x, y: -feet() };
    },
  };
});
