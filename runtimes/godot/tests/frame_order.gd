# A guard in a running scene, wired as the manual says: hits come from an area's signal, and the
# step from _physics_process, with the engine's own delta.
extends SceneTree

const TICKS = 12


class Defender:
	extends Area2D

	const Guard = preload("../guard.gd")
	const Loader = preload("../guard_loader_3.gd")

	var loader = Loader.new(OS.get_environment("SAMPLES").plus_file("heavy.guard.json"))
	var guard = Guard.new(loader.preset)
	var first_hit_frame = -1
	var outcomes = []

	func on_area_entered(_sword):
		if outcomes.empty():
			first_hit_frame = Engine.get_physics_frames()
		outcomes.append(guard.hit(20, true)["outcome"])

	func _physics_process(delta):
		# The button goes down on the very frame of the first hit.
		guard.step(first_hit_frame >= 0 and Engine.get_physics_frames() >= first_hit_frame, delta)
		get_parent().add_child(with_shape(Area2D.new()))

	static func with_shape(area):
		var shape = CollisionShape2D.new()
		shape.shape = CircleShape2D.new()
		area.add_child(shape)
		return area


var defender = Defender.with_shape(Defender.new())


func _initialize():
	Engine.iterations_per_second = defender.loader.preset["tickRate"]
	defender.connect("area_entered", defender, "on_area_entered")
	root.add_child(defender)


func _idle(_delta):
	if defender.outcomes.size() < TICKS:
		return false
	var expected = ["unguarded"]
	for tick in range(1, TICKS):
		expected.append("parried" if tick <= 9 else "blocked")
	var outcomes = defender.outcomes.slice(0, TICKS - 1)
	print("%s %s" % ["PASS" if outcomes == expected else "FAIL", outcomes])
	quit(0 if outcomes == expected else 1)
	return false
