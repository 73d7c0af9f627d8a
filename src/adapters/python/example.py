"""All that a pygame game adds: its player, and the script's floor."""

from feelsim_driver import About, Config, Controller, Frame, PygameInput, Step, serve

import pygame
from player import Player


def make_controller(config: Config) -> Controller:
    keyboard, player = PygameInput(jump=pygame.K_SPACE), Player()
    vars(player).update(config.get("game", {}))
    floor = pygame.Rect(-1000, player.rect.bottom, 2000, 100)

    def step(frame: Frame) -> Step:
        keyboard.follow(frame)
        player.update([floor] if frame.grounded else [])
        if not frame.grounded:
            floor.top = player.rect.bottom  # So that it comes back right under the player.
        return Step(rise=-player.fall, grounded=player.on_ground, x=player.rect.centerx, y=-player.rect.bottom)

    return step


serve(make_controller, About(engine="pygame", tick_rate=60))
