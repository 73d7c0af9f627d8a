#!/bin/sh
# Ordinary Godot projects that are awkward to copy or to start. Usage: godot4-projects.sh BUILD
. "$(dirname "$0")/common.sh"
use_godot4
mkdir -p game/real game/old
cp "$here"/godot4-play/project.godot "$here"/godot4-play/score.gd "$here"/godot4-play/hero.gd game
echo '{"frames": [{"grounded": true}, {"grounded": true, "jump": true}, {"grounded": true, "repeat": 30}]}' >hop.json

# A jump of 300 px/s under 1,200 px/s² rises 40.
rises_40() {
  expect 0 sweep hop.json --godot game --columns lastJumpHeight --format csv
  awk 'NR == 2 { exit !(($1 - 40) ^ 2 < 0.01) }' out || fail "$1: the jump is not 40 high:" "$(cat out err)"
}

# The player is in a viewport of its own, behind a link, beside an ignored twin and a Blender file. It feels for water,
# and jumps higher for each time that it has saved to res://.
cat >game/real/swimmer.gd <<'END'
class_name Swimmer
extends "res://hero.gd"


func _ready() -> void:
	if not Engine.has_meta("saved"):
		jump_speed += 100 if FileAccess.file_exists("res://saved") else 0
		FileAccess.open("res://saved", FileAccess.WRITE)
		Engine.set_meta("saved", true)
	preload("res://real/dot.svg").get_size()


func _physics_process(delta: float) -> void:
	stun = 9 if $Water.is_colliding() and velocity.y < 0 else 0
	velocity.y *= 0.5 if stun else 1.0
	super(delta)
END
echo '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>' >game/real/dot.svg
cat >game/main.tscn <<'END'
[gd_scene format=3]
[ext_resource type="Script" path="res://alias/user.gd" id="1"]
[sub_resource type="RectangleShape2D" id="box"]
[node name="Main" type="SubViewportContainer"]
[node name="View" type="SubViewport" parent="."]
[node name="Hero" type="CharacterBody2D" parent="View"]
script = ExtResource("1")
[node name="Shape" type="CollisionShape2D" parent="View/Hero"]
shape = SubResource("box")
[node name="Water" type="RayCast2D" parent="View/Hero"]
collision_mask = 8
END
echo 'extends Swimmer' >game/real/user.gd
ln -s real game/alias
printf 'class_name Swimmer\nextends Node\n' >game/old/swimmer.gd
touch game/old/.gdignore game/art.blend
mkdir -p cache/feelsim/godot/unused
touch -t 200001010000 cache/feelsim/godot/unused
rises_40 'the first run'
has err 'the copy leaves out art.blend'
[ ! -e cache/feelsim/godot/unused ] || fail "an old copy was kept"
touch game/old/result.csv
rises_40 'the second run'
! grep -q importing err || fail "a file in an ignored folder caused an import"

engine=$GODOT
mkdir -p 'my home' Godot.app/Contents/MacOS
printf '#!/bin/sh\n[ "$1" = --ok ] && shift && exec "$HOME/engine" "$@"\n' >wrapper
printf '#!/bin/sh\necho 4.2.2.stable\n' >Godot.app/Contents/MacOS/Godot
chmod +x wrapper Godot.app/Contents/MacOS/Godot
ln -s "$(command -v "$engine")" 'my home/engine'
(export HOME="$work/my home" GODOT="'$work/wrapper' --ok" && rises_40 'a wrapper')
(export GODOT="$work/Godot.app" && expect 2 run hop.json --godot game && has err 'is Godot 4.2.2.stable, and feelsim needs 4.3')

sed -i 's/Score.announce("jumped")/while true: OS.delay_msec(50)/' game/hero.gd
expect 2 run hop.json --godot game --timeout 3
has err 'did not get on within 3 s while looking for the player'

# await STATUS waits until pgrep, looking for this test's engine, ends so.
await() {
  for _ in $(seq 600); do
    status=0
    pgrep -f -- "--path $XDG_CACHE_HOME.*--script" >/dev/null || status=$?
    [ "$status" -ne "$1" ] || return 0
    sleep 0.1
  done
  fail "$2"
}
feelsim run hop.json --godot game --timeout 600 >out 2>err &
await 0 'the engine never started'
kill -KILL $!
await 1 'the engine outlived feelsim'

echo '[node name=' >>game/main.tscn
expect 2 run hop.json --godot game
has err 'res://main.tscn does not load; Godot says: '
has err 'Parse Error'
