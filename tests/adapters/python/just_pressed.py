"""A player that reads pygame-ce's key edges. It jumps on a press, or with `game.on_release` on a release."""

from feelsim_driver import Config, Controller, Frame, PygameInput, Step, serve

import pygame

# Debian has only pygame. These stand in for pygame-ce's, which see no key that the adapter sends.
for name in ("get_just_pressed", "get_just_released"):
    if not hasattr(pygame.key, name):
        setattr(pygame.key, name, pygame.key.get_pressed)


def make_controller(config: Config) -> Controller:
    keyboard = PygameInput()
    edges = getattr(pygame.key, "get_just_released" if config.get("game", {}).get("on_release") else "get_just_pressed")

    def step(frame: Frame) -> Step:
        keyboard.follow(frame)
        return Step(edges()[pygame.K_SPACE])

    return step


serve(make_controller)
