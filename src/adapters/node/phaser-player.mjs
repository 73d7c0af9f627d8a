// An ordinary player, which knows nothing of feelsim.
import Phaser from "phaser";

const SLACK = 1e-3; // Rounding must not decide a press on the very edge of a window.

export class Player {
  bufferMs = 120;
  coyoteMs = 100;
  jumpSpeed = 400;
  pressedAt = -Infinity;
  groundAt = -Infinity;

  /**
   * @param {Phaser.Scene} scene
   * @param {number} x
   * @param {number} y
   */
  constructor(scene, x, y) {
    scene.anims.create({ key: "idle", frames: scene.anims.generateFrameNumbers("hero", { end: 3 }), repeat: -1 });
    this.sprite = scene.physics.add.sprite(x, y, "hero").setCollideWorldBounds(true).play("idle");
    this.jumpKey = scene.input.keyboard?.addKey("UP");
  }

  /** @param {number} time */
  update(time) {
    const { body } = this.sprite;
    if (this.jumpKey && Phaser.Input.Keyboard.JustDown(this.jumpKey)) this.pressedAt = time;
    // Between two physics steps the flag is stale, so a rising body does not count.
    if (body.blocked.down && body.velocity.y >= 0) this.groundAt = time;
    if (time - this.pressedAt > this.bufferMs + SLACK || time - this.groundAt > this.coyoteMs + SLACK) return;
    this.pressedAt = -Infinity;
    this.groundAt = -Infinity;
    body.setVelocityY(-this.jumpSpeed);
  }
}
