// Players without windows, in the other ways that Phaser games are written. The setting game.style picks one.
import { serve } from "./feelsim-phaser.mjs";

class SelfUpdating extends Phaser.Physics.Arcade.Sprite {
  /** @param {Phaser.Scene} scene */
  constructor(scene) {
    super(scene, 0, 0, "atlas", "idle-1");
    scene.add.existing(this);
    scene.add.text(0, 0, "ready");
    scene.sound.add("theme").play();
    scene.textures.createCanvas("shadow", 8, 8)?.clear();
    scene.physics.add.existing(this);
    this.key = scene.input.keyboard?.addKey("SPACE");
  }

  preUpdate() {
    if (this.key && Phaser.Input.Keyboard.JustDown(this.key) && this.body?.blocked.down) this.setVelocityY(-400);
  }
}

/** @type {Record<string, import("./feelsim-phaser.mjs").MakePlayer>} */
const STYLES = {
  preUpdate: (scene) => new SelfUpdating(scene),
  bouncing(scene) {
    const sprite = scene.physics.add.sprite(0, 0, "hero").setBounce(0.2);
    scene.input.keyboard?.on("keydown-SPACE", () => sprite.body.touching.down && sprite.setVelocityY(-400));
    return sprite;
  },
  thrusting(scene) {
    const sprite = scene.physics.add.sprite(0, 0, "hero");
    let thrusts = 0;
    scene.input.keyboard?.on("keydown-SPACE", () => {
      thrusts = 3;
    });
    scene.physics.world.on("worldstep", () => {
      if (thrusts-- > 0) sprite.body.velocity.y -= 150;
    });
    return sprite;
  },
  forgetful(scene) {
    const sprite = scene.physics.add.sprite(0, 0, "hero");
    let pressed = false;
    scene.input.keyboard?.on("keydown-SPACE", () => {
      pressed = true;
    });
    scene.physics.world.on("worldstep", () => pressed && sprite.body.blocked.down && sprite.setVelocityY(-400));
    scene.events.on("postupdate", () => {
      pressed = false;
    });
    return sprite;
  },
  wallClock(scene) {
    const sprite = scene.physics.add.sprite(0, 0, "hero");
    const due = Date.now() + 50;
    scene.time.delayedCall(110, () => sprite.setVelocityY(-900));
    return { sprite, update: () => Date.now() === due && sprite.setVelocityY(-400) };
  },
  bodiless: (scene) => scene.add.sprite(0, 0, "hero"),
  matter: (scene) => scene.matter.add.sprite(0, 0, "hero"),
};

serve((scene, config, floor) => STYLES[config.game.style](scene, config, floor), {
  arcade: { gravity: { x: 0, y: 1200 } },
});
