// A whole level in Matter.js: a floor, a net that stuns the player, and an exit.
import Matter from "matter-js";
import { serveScenes } from "./feelsim-scenes.mjs";

const { Bodies, Body, Collision, Composite, Engine } = Matter;
const WIDTH = 16;
const HEIGHT = 32;
const STUN_TICKS = 40;

class Player {
  body = Bodies.rectangle(40, -HEIGHT / 2, WIDTH, HEIGHT, { inertia: Infinity, friction: 0, frictionAir: 0 });
  stun = 0;

  get position() {
    return [this.body.position.x, this.body.position.y];
  }
  set position([x = 0, y = 0]) {
    Body.setPosition(this.body, { x, y });
  }
  get velocity() {
    return [this.body.velocity.x, this.body.velocity.y];
  }
  set velocity([x = 0, y = 0]) {
    Body.setVelocity(this.body, { x, y });
  }
}

/** @type {import("./feelsim-scenes.mjs").MakeLevel} */
function yard({ jumpSpeed = 6 }) {
  const engine = Engine.create();
  const player = new Player();
  const floor = Bodies.rectangle(200, 20, 400, 40, { isStatic: true });
  const net = Bodies.rectangle(200, -50, 8, 100, { isStatic: true, isSensor: true });
  const exit = Bodies.rectangle(350, -50, 8, 100, { isStatic: true, isSensor: true });
  Composite.add(engine.world, [player.body, floor, net, exit]);
  const nodes = { Player: player, Net: { body: net, isSprung: false }, Exit: { body: exit } };
  const touches = (/** @type {Matter.Body} */ body) => Collision.collides(player.body, body) !== null;
  const outline = (/** @type {Matter.Body} */ body) => body.vertices.map(({ x, y }) => [x, -y]);
  return {
    nodes,
    player: "Player",
    touches: (name) => touches(nodes[/** @type {keyof nodes} */ (name)].body),
    shapes: () => [
      { role: "solid", points: outline(floor) },
      { role: "hazard", points: outline(net) },
      { role: "goal", points: outline(exit) },
    ],
    step({ jump, keys }) {
      const { position, velocity } = player.body;
      const grounded = Math.abs(position.y + HEIGHT / 2) < 1 && velocity.y > -1;
      const jumped = jump && grounded && player.stun === 0;
      const across = player.stun > 0 ? 0 : 2 * (Number(keys.includes("right")) - Number(keys.includes("left")));
      player.stun = Math.max(0, player.stun - 1);
      player.velocity = [across, jumped ? -jumpSpeed : velocity.y];
      Engine.update(engine, 1000 / 60);
      if (!nodes.Net.isSprung && touches(net)) {
        nodes.Net.isSprung = true;
        player.stun = STUN_TICKS;
      }
      return { jumped, grounded, x: position.x, y: -position.y - HEIGHT / 2 };
    },
  };
}

serveScenes({ yard }, { engine: "Matter.js", tickRate: 60, width: WIDTH, height: HEIGHT });
