// Uses every part of the Node adapter, from TypeScript. `check_probe` in common.sh says what it must do.
import { type Frame, type Step, serve } from "./feelsim-driver.mjs";

serve(({ requireHold = false }) => {
  if (requireHold) throw new Error('no "hold" in C:\\game\nat all');
  console.log("the game's own line");
  setInterval(() => {}, 1000);
  let dashed = false;
  return {
    step(frame: Frame): Step {
      const dashes = !dashed && frame.keys.includes('dä"sh');
      dashed ||= dashes;
      return { jumped: frame.jump, kind: "air", action: dashes ? 'dä"sh' : "" };
    },
  };
});
