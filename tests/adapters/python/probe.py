"""Uses the rest of the Python adapter. `check_probe` in common.sh says what it must do."""

from feelsim_driver import Config, Controller, Frame, Step, serve


def make_controller(config: Config) -> Controller:
    if config.get("requireHold"):
        raise RuntimeError('no "hold" in C:\\game\nat all')
    print("the game's own line")
    dashed = False

    def step(frame: Frame) -> Step:
        nonlocal dashed
        dashes = not dashed and 'dä"sh' in frame.keys
        dashed |= dashes
        return Step(frame.jump, kind="air", action='dä"sh' if dashes else "")

    return step


serve(make_controller)
