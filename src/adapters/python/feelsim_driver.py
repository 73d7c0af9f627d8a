"""Lets feelsim drive a Python controller. Copy this file, import it before the game, and call `serve`."""

from __future__ import annotations

import contextlib
import importlib
import json
import math
import os
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

# Games start pygame as they are imported, and a driver needs no window or sound.
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

_ROUNDING = 1e-4

Config = Mapping[str, Any]
"""Only the settings that the user gave. Durations are seconds."""


@dataclass
class Frame:
    """One frame of a script."""

    t: float
    """Seconds."""
    dt: float
    """Seconds since the frame before."""
    grounded: bool
    """For a controller that owns its physics: whether there is a floor."""
    jump: bool
    """The jump button went down on this frame."""
    keys: Sequence[str]
    """What is held."""
    fields: Mapping[str, Any]
    """The whole frame, as in `fields.get("wall", False)`."""


@dataclass
class Step:
    """What the controller did on one frame. Give `jumped` or `rise`, and each of the others always or never."""

    jumped: bool | None = None
    grounded: bool | None = None
    """What it sensed, if it owns its physics."""
    kind: Literal["ground", "coyote", "wall", "air"] | None = None
    action: str | None = None
    """The key whose action started, or an empty text."""
    rise: float | None = None
    """The upward speed, in which jumps are seen."""
    x: float | None = None
    """The feet after this frame. Only with `y`."""
    y: float | None = None
    """The same, with y up."""


@dataclass
class About:
    """What feelsim is told of the game."""

    engine: str | None = None
    player: str | None = None
    tick_rate: float | None = None
    """Steps a second, for a game with a fixed step."""
    warnings: Sequence[str] = ()
    width: float | None = None
    """The size of the player's box, for its twin."""
    height: float | None = None


Controller = Callable[[Frame], "bool | Step"]
"""Steps the game by one frame. A bool is short for `jumped` alone."""


def serve(make_controller: Callable[[Config], Controller], about: About | None = None) -> None:
    """Answer feelsim's requests, each with a fresh controller, until there are no more."""
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            with contextlib.redirect_stdout(sys.stderr):
                reply = _play(make_controller(request["config"]), request["frames"])
        except (Exception, SystemExit) as error:  # Whatever the game raises is for feelsim to report.
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = "" if place.filename == __file__ else f" ({place.filename}:{place.lineno})"
            reply = {"jumps": [], "error": f"{type(error).__name__}: {error}{where}"}
        if about:
            parts = {"engine": about.engine, "player": about.player, "tickRate": about.tick_rate}
            parts |= {"width": about.width, "height": about.height}
            reply["about"] = {name: part for name, part in parts.items() if part} | {"warnings": list(about.warnings)}
        print(json.dumps({"feelsim": 1, "id": request["id"], **reply}, separators=(",", ":")), flush=True)


class _JumpWatcher:
    """Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump."""

    def __init__(self) -> None:
        self._before = 0.0
        self._was_gaining = False

    def is_jump(self, rise: float) -> bool:
        gaining = rise > self._before + _ROUNDING * max(1.0, self._before)
        jumped = gaining and not self._was_gaining
        # A frame between two physics steps changes nothing, and does not end the run.
        self._was_gaining = gaining or (self._was_gaining and rise == self._before)
        self._before = max(0.0, rise)
        return jumped


def _finite(value: float, name: str, index: int) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{name} is not a finite number on frame {index}")
    return float(value)


def _play(controller: Controller, frames: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    reply: dict[str, Any] = defaultdict(list, jumps=[])
    watcher = _JumpWatcher()
    for index, fields in enumerate(frames):
        result = controller(
            Frame(fields["t"], fields["dt"], fields["grounded"], fields["jump"], fields["keys"], fields)
        )
        step = Step(result) if isinstance(result, bool) else result
        if not isinstance(step, Step) or (step.jumped is None and step.rise is None):
            raise TypeError(f"a step must be a bool, or a Step with jumped or rise, and on frame {index} it was not")
        if step.jumped or (step.rise is not None and watcher.is_jump(_finite(step.rise, "rise", index))):
            reply["jumps"].append(index)
            if step.kind:
                reply["kinds"].append(step.kind)
        if step.action is not None:
            reply["actions"] += [[index, step.action]] if step.action else []
        if step.grounded is not None:
            reply["grounded"].append(bool(step.grounded))
        for name, value in (("x", step.x), ("y", step.y)):
            if value is not None:
                reply[name].append(_finite(value, name, index))
    return reply


class PygameInput:
    """Drives pygame's key events, `key.get_pressed` and `time.get_ticks`. Make one for each controller.

    With pygame-ce it also drives `key.get_just_pressed` and `key.get_just_released`.
    """

    def __init__(self, **keys: int) -> None:
        """Take pygame's codes for the script's keys. `jump` is K_SPACE unless given, and `left` K_LEFT, and so on."""
        self._pygame: Any = importlib.import_module("pygame")
        self._codes = {"jump": self._pygame.K_SPACE, **keys}
        self._down: list[int] = []
        self._changed: dict[int, list[int]] = defaultdict(list)  # On this frame, by the kind of event.
        self._milliseconds = 0
        self._pygame.display.init()
        self._pygame.event.clear()
        self._pygame.key.get_pressed = lambda: self._states(self._down)
        if hasattr(self._pygame.key, "get_just_pressed"):  # pygame-ce's own do not see posted events.
            self._pygame.key.get_just_pressed = lambda: self._states(self._changed[self._pygame.KEYDOWN])
            self._pygame.key.get_just_released = lambda: self._states(self._changed[self._pygame.KEYUP])
        self._pygame.time.get_ticks = lambda: self._milliseconds

    def follow(self, frame: Frame) -> None:
        """Call this before the game's update.

        A key that is pressed again goes up first, and one that is tapped within a frame stays down for that frame.
        """
        self._milliseconds = round(frame.t * 1000)
        self._changed.clear()
        fresh = [self._code(key) for key in frame.fields.get("pressed", []) + ["jump"] * frame.jump]
        held = [self._code(key) for key in frame.keys]
        for code in [code for code in self._down if code in fresh or code not in held]:
            self._down.remove(code)
            self._post(self._pygame.KEYUP, code)
        for code in fresh + held:
            if code not in self._down:
                self._down.append(code)
                self._post(self._pygame.KEYDOWN, code)

    def _code(self, key: str) -> int:
        for name in (f"K_{key}", f"K_{key.upper()}"):
            if key not in self._codes and hasattr(self._pygame, name):
                self._codes[key] = getattr(self._pygame, name)
        if key not in self._codes:
            raise ValueError(f"pygame has no key '{key}'; give PygameInput a code for it")
        return int(self._codes[key])

    @staticmethod
    def _states(codes: list[int]) -> dict[int, bool]:
        return defaultdict(bool, dict.fromkeys(codes, True))

    def _post(self, kind: int, code: int) -> None:
        self._changed[kind].append(code)
        self._pygame.event.post(self._pygame.event.Event(kind, key=code, mod=0, unicode="", scancode=0))
