# The manual's script, as res://defender.gd, in a running scene with the engine's own physics.
# Its preset is duellist.guard.json: a window of 12 ticks, a reduction of 0.9 and an arc of 120.
extends SceneTree

const TICKS = 15
# A defender's name, scale, parent's scale, flip_h, where its swords are, and if it faces them.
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
var witness = with_shape(Witness.new())
var ticks_with_hits = 0


class Clock:
	extends Node

	# After the areas' signals and before the defenders' own _physics_process.
	func _physics_process(_delta):
		get_tree().call("tick")


class Witness:
	extends Area2D

	var last_hit_frame = -1

	func on_hit(_sword):
		last_hit_frame = Engine.get_physics_frames()


func _initialize():
	witness.position = Vector2(0, 5000)
	host.on_area_entered(witness, "on_hit")
	root.add_child(witness)
	root.add_child(Clock.new())
	for stance in STANCES:
		var defender = with_shape(load("res://defender.gd").new())
		var sprite = host.new_sprite()
		sprite.name = "Sprite2D"
		sprite.flip_h = stance[3]
		defender.add_child(sprite)
		defender.scale = stance[1]
		host.on_area_entered(defender, "_on_area_entered")
		var parent = Node2D.new()
		parent.position = Vector2(1000 * defenders.size(), 0)
		parent.scale = stance[2]
		parent.add_child(defender)
		root.add_child(parent)
		defenders.append(defender)


func with_shape(area):
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	area.add_child(shape)
	return area


func tick():
	if witness.last_hit_frame == Engine.get_physics_frames():
		# The button goes down on the very tick of the first hit, which it must not guard.
		Input.action_press("guard")
		ticks_with_hits += 1
	if ticks_with_hits == TICKS or Engine.get_physics_frames() > 2 * TICKS:
		judge()
	add_sword(witness.position)
	for index in defenders.size():
		add_sword(defenders[index].global_position + STANCES[index][4])


func add_sword(place):
	var sword = with_shape(Area2D.new())
	sword.position = place
	root.add_child(sword)


func judge():
	var faults = [] if defenders.size() == STANCES.size() else ["the script did not load"]
	for index in defenders.size():
		# One hit unguarded, twelve parried and two blocked.
		var expected = 76 if STANCES[index][5] else 100 - 20 * TICKS
		if abs(defenders[index].health - expected) > 0.001:
			faults.append("%s: health is %s" % [STANCES[index][0], defenders[index].health])
	print("PASS %d defenders" % defenders.size() if faults.size() == 0 else "FAIL %s" % [faults])
	quit(0 if faults.size() == 0 else 1)
