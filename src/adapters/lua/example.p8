pico-8 cartridge
version 41
__lua__
-- an ordinary game, which knows nothing of feelsim.

function _init()
 poke(0x5f5c,255) -- or btnp repeats while the button is held.
 hero={x=60,y=0,dy=0,buffer=0,coyote=0}
end

function solid(x,y)
 return fget(mget(x\8,y\8),0)
end

function _update()
 hero.buffer-=1
 hero.coyote-=1
 if (btnp(🅾️)) hero.buffer=4
 if (solid(hero.x,hero.y+1)) hero.coyote=3
 hero.dy=min(hero.dy+0.5,4)
 if hero.buffer>0 and hero.coyote>0 then
  hero.buffer,hero.coyote,hero.dy=0,0,-4
 end
 for i=1,abs(hero.dy) do
  if (hero.dy>0 and solid(hero.x,hero.y+1)) hero.dy=0 break
  hero.y+=sgn(hero.dy)
 end
end

function _draw()
 cls()
 map()
 spr(1,hero.x-4,hero.y-7)
end
