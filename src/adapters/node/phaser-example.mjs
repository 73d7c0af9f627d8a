// All that a Phaser game adds: how to make its player, its gravity, and its jump key.
import { serve } from "./feelsim-phaser.mjs";
import { Player } from "./phaser-player.mjs";

serve((scene, { game }) => Object.assign(new Player(scene, 100, 100), game), {
  arcade: { gravity: { x: 0, y: 1200 } },
  keys: { jump: "UP" },
});
