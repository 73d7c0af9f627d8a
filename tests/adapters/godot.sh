#!/bin/sh
# The Godot adapter with its example, and with players made from it. Usage: godot.sh BUILD
. "$(dirname "$0")/common.sh"
use_godot
need node nodejs
godot='godot3-server --path . --fixed-fps 60 -s feelsim_driver.gd'
early_press=$source/scenarios/buffer/early-press.json

# variant NAME SED_SCRIPT makes NAME.tscn.
variant() {
  sed "$2" player.gd >"$1.gd"
  sed "s/player.gd/$1.gd/" player.tscn >"$1.tscn"
}

# is_on_floor() tells of the last move, so the floor of frame 7 is sensed on frame 8.
expect 0 run "$early_press" --transport tcp --driver "$godot"
prints '[forgiving] 0 1 2 3* 4 5 6 7 8^ 9' '[strict] 0 1 2 3* 4 5 6 7 8 9'
check_windows --effort quick --transport tcp --driver "$godot"
# 400 + 380 + ... + 20 pixels a second, each for a 60th.
check_height 60 standing 70
check_new_floor "node '$here/tcp-to-pipe.mjs' $godot"

# The script's own times reach the player: a hitch of 0.2 s outlasts the buffer.
echo '[{"t": 0, "jump": true}, {"t": 0.2, "grounded": true}, {"t": 0.21, "grounded": true}]' >hitch.json
expect 0 run hitch.json --transport tcp --driver "$godot"
prints '0* 1 2'

variant unspent '/^\t\t_since_ground = INF/d'
expect 1 audit --fps 60 --effort quick --transport tcp --driver "$godot --player=res://unspent.tscn"
has out extra-jump

# A player that moves before it decides shows its jumps a frame later.
variant late '/move_and_slide/d; s/^func _physics_process.*/&\n\t_velocity = move_and_slide(_velocity, Vector2.UP)/'
expect 0 audit --fps 144 --effort quick --format json --transport tcp --driver "$godot --player=res://late.tscn"
has out '"bufferFrames":{"min":17,"max":17},"coyoteFrames":{"min":14,"max":14},"latencyFrames":1'

# Its velocity shows them at once.
expect 0 audit --fps 60 --effort quick --format json --transport tcp \
  --driver "$godot --player=res://late.tscn --velocity=_velocity"
has out '"latencyFrames":0'

# A jump that gathers speed over three frames is one jump, and game.NAME reaches the player.
variant gradual 's/_velocity.y = -JUMP_SPEED/thrusts = frames_of_thrust/
s/^var _velocity.*/&\nvar thrusts = 0\nexport var frames_of_thrust = 0/
s/^\t_velocity = move_and_slide.*/\tif thrusts > 0:\n\t\tthrusts -= 1\n\t\t_velocity.y -= 150\n&/'
echo '{"timeline": {"grounded": "######", "jump": "..#..."}}' >once.json
expect 0 run once.json --set game.frames_of_thrust=3 --transport tcp --driver "$godot --player=res://gradual.tscn"
prints '0 1 2*^ 3 4 5'
expect 2 run once.json --set game.thrust=3 --transport tcp --driver "$godot"
has err 'game.thrust: the player has no property of that name'

# A player that takes events, for an action of another name.
variant events 's/0.0 if Input.is_action_just_pressed("jump") else //'
printf 'func _unhandled_input(event):\n\tif event.is_action_pressed("ui_accept"):\n\t\t_since_press = 0.0\n' >>events.gd
expect 0 run "$early_press" --transport tcp --driver "$godot --player=res://events.tscn --jump=ui_accept"
prints '[forgiving] 0 1 2 3* 4 5 6 7 8^ 9' '[strict] 0 1 2 3* 4 5 6 7 8 9'

refused() {
  expect 2 run "$early_press" --transport tcp --driver "$godot $1"
  has err "$2"
}

variant broken 's/^func /fun /'
variant dying 's/_velocity.y = -JUMP_SPEED/queue_free()/'
refused --player=res://broken.tscn 'res://broken.tscn'
refused --player=res://dying.tscn 'the player freed itself on frame 8'
refused --player=res://absent.tscn 'cannot load the scene res://absent.tscn'
refused --velocity=speed "the player has no Vector2 property 'speed'"
refused --jump=leap "the project has no input action 'leap'"
expect 2 run "$early_press" --driver "$godot"
has err 'with --transport tcp'
