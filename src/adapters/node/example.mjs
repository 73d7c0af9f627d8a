// A controller without physics: the script says when it is on the ground.
import { serve } from "./feelsim-driver.mjs";

serve(({ buffer = 0.12, coyote = 0.1 }) => {
  const slack = 1e-6; // Rounding must not decide a press on the very edge of a window.
  let pressedAt = -Infinity;
  let groundAt = -Infinity;
  return {
    step({ t, grounded, jump }) {
      if (jump) pressedAt = t;
      if (grounded) groundAt = t;
      if (t - pressedAt > buffer + slack || t - groundAt > coyote + slack) return false;
      pressedAt = -Infinity;
      groundAt = -Infinity;
      return true;
    },
  };
});
