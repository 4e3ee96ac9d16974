# The manual's script, as res://defender.gd, in a running scene.
# Its preset is duellist.guard.json: a window of 12 ticks, a reduction of 0.9 and an arc of 120.
extends SceneTree

const TICKS = 15
# A defender's name, scale, parent's scale, flip_h, where its attacker is, and if it faces them.
const STANCES = [
	["as drawn", Vector2(1, 1), Vector2(1, 1), false, Vector2(5, 0), true],
	["from behind", Vector2(1, 1), Vector2(1, 1), false, Vector2(-5, 0), false],
	["outside the arc", Vector2(1, 1), Vector2(1, 1), false, Vector2(2, 5), false],
	["negative scale", Vector2(-1, 1), Vector2(1, 1), false, Vector2(-5, 0), true],
	["negative scale, behind", Vector2(-1, 1), Vector2(1, 1), false, Vector2(5, 0), false],
	["flipped parent", Vector2(1, 1), Vector2(-2, 2), false, Vector2(-5, 0), true],
	["flip_h", Vector2(1, 1), Vector2(1, 1), true, Vector2(-5, 0), true],
	["flip_h, behind", Vector2(1, 1), Vector2(1, 1), true, Vector2(5, 0), false],
	["flipped twice", Vector2(-1, 1), Vector2(1, 1), true, Vector2(5, 0), true],
]

var host = preload("host.gd").for_this_godot(self)
var defenders = []
var attacker = Node2D.new()
var ticks_with_hits = 0
var frozen_frames = 0


class Clock:
	extends Node

	func _physics_process(delta):
		get_tree().call("tick", delta)


func _initialize():
	for stance in STANCES:
		var defender = load("res://defender.gd").new()
		var sprite = host.new_sprite()
		sprite.name = "Sprite2D"
		sprite.flip_h = stance[3]
		defender.add_child(sprite)
		defender.scale = stance[1]
		var parent = Node2D.new()
		parent.position = Vector2(1000 * defenders.size(), 0)
		parent.scale = stance[2]
		parent.add_child(defender)
		root.add_child(parent)
		defenders.append(defender)
	root.add_child(attacker)
	# Last in the tree, so only its priority makes a defender step after the hits.
	root.add_child(Clock.new())


func tick(delta):
	if delta == 0.0:
		# A guard that stepped in a hit-stop would see this, and lower.
		Input.action_release("guard")
		frozen_frames += 1
		Engine.time_scale = 1.0
		return
	if ticks_with_hits == TICKS:
		judge()
		return
	# The button goes down on the very tick of the first hit, which it must not guard.
	Input.action_press("guard")
	ticks_with_hits += 1
	if ticks_with_hits == 5:
		Engine.time_scale = 0.0
	for index in defenders.size():
		attacker.position = defenders[index].global_position + STANCES[index][4]
		defenders[index].struck(attacker, "Slash", {"damage": 20})


func judge():
	var faults = [] if defenders.size() == STANCES.size() else ["the script did not load"]
	if frozen_frames == 0:
		faults.append("there was no hit-stop")
	for index in defenders.size():
		# One hit unguarded, twelve parried and two blocked.
		var expected = 76 if STANCES[index][5] else 100 - 20 * TICKS
		if abs(defenders[index].health - expected) > 0.001:
			faults.append("%s: health is %s" % [STANCES[index][0], defenders[index].health])
	print("PASS %d defenders" % defenders.size() if faults.size() == 0 else "FAIL %s" % [faults])
	quit(0 if faults.size() == 0 else 1)
