"""An ordinary player at 60 frames a second, which knows nothing of feelsim."""

import math

import pygame


class Player:
    buffer_ms = 120
    coyote_ms = 100
    jump_speed = 12

    def __init__(self) -> None:
        self.rect = pygame.Rect(0, -32, 16, 32)
        self.fall = 0
        self.on_ground = False
        self.pressed_at = self.ground_at = -math.inf

    def update(self, platforms: list[pygame.Rect]) -> None:
        now = pygame.time.get_ticks()
        if any(event.key == pygame.K_SPACE for event in pygame.event.get(pygame.KEYDOWN)):
            self.pressed_at = now
        self.on_ground = self.fall >= 0 and self.rect.move(0, 1).collidelist(platforms) >= 0
        if self.on_ground:
            self.ground_at = now
        self.fall = min(self.fall + 1, 16)
        if now - self.pressed_at <= self.buffer_ms and now - self.ground_at <= self.coyote_ms:
            self.pressed_at = self.ground_at = -math.inf
            self.fall = -self.jump_speed
        if not pygame.key.get_pressed()[pygame.K_SPACE]:  # Letting go cuts the jump short.
            self.fall = max(self.fall, -self.jump_speed // 2)
        self.rect.y += self.fall
        for index in self.rect.collidelistall(platforms):
            self.rect.bottom, self.fall = platforms[index].top, 0
