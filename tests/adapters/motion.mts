// Gives the Node adapter speeds and positions. `check_motion` in common.sh says what it must do.
import { type Motion, serve } from "./feelsim-driver.mjs";

const RISES = [0, -3, -1, 2, 2, 4, 3, 3.00001, 5, 0, 0.000001, 1];

serve(
  ({ game }) => {
    let index = 0;
    return { step: (): Motion => ({ rise: RISES[index], x: -0.25, y: game?.lift + index++ }) };
  },
  { engine: "probe", player: "hero", tickRate: 60, warnings: ['a "b"'], width: 3, height: 4 },
);
