pico-8 cartridge
version 41
__lua__
-- the dialect, and functions that feelsim_cartridge.lua supplies.
a,b,list=2,{c={1,2}},{}
a*=1+2 a-=-1 // a comment
assert(a==7)
b.c[a-5]+=max(1,
 3) b.c[1]\=1
assert(b.c[2]==5 and 7\2==3 and a!=8)
text="a+=1 -- \"" text..='//'
assert(#text==11)
--[[ a+=1
]]
if (a==0) a=1 b=nil
assert(a==7 and b)
if (a==7) a+=1 else a=0 -- a comment
if (a==8) or (a==0) then a+=1 end
while (a<12) a+=1
assert(a==12)
?"unseen",0,0
assert(⬅️==0 and ❎==5)
for i=1,4 do add(list,i) end
sum=0
foreach(list,function(item) sum+=item del(list,item) end)
assert(sum==10 and #list==0)
assert(mid(9,1,5)==5 and sgn(0)==1 and flr(-0.5)==-1 and sin(0.25)==-1 and atan2(0,-1)==0.25)
assert(band(6,3)==2 and bor(6,3)==7 and shl(1,3)==8 and shr(1,1)==0.5)
function fault() return nil+1 end
__gfx__
00
