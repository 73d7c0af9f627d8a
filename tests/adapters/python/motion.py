"""Gives the Python adapter speeds and positions. `check_motion` in common.sh says what it must do."""

import math

from feelsim_driver import About, Config, Controller, Step, serve

RISES = [0, -3, -1, 2, 2, 4, 3, 3.00001, 5, 0, 0.000001, 1]


def make_controller(config: Config) -> Controller:
    lift = config.get("game", {}).get("lift", math.nan)
    steps = (Step(rise=rise, x=-0.25, y=lift + index) for index, rise in enumerate(RISES))
    return lambda _frame: next(steps)


serve(make_controller, About(engine="probe", player="hero", tick_rate=60, warnings=['a "b"'], width=3, height=4))
