# Plays the manual's scene for two minutes, with some hit-stops, and is killed.
extends SceneTree

var hold_left = 0


func _initialize():
	seed(1)
	root.add_child(load("res://duel.tscn").instantiate())


func _physics_process(_delta):
	var frame = Engine.get_physics_frames()
	Engine.time_scale = 0.0 if frame % 97 < 6 else 1.0
	hold_left -= 1
	if hold_left <= 0:
		hold_left = randi_range(3, 40)
		if Input.is_action_pressed("guard"):
			Input.action_release("guard")
		else:
			Input.action_press("guard")
	if frame == 7200:
		OS.kill(OS.get_process_id())
