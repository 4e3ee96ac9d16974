extends Area2D

@export var defender: Area2D

var pause: float = 0.5

@onready var moves: AnimationPlayer = $AnimationPlayer


func _ready() -> void:
	moves.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	moves.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE


func _physics_process(delta: float) -> void:
	if moves.is_playing():
		moves.advance(delta)
		if not moves.is_playing():
			defender.recorder.end(name, moves.assigned_animation)
			pause = randf_range(0.5, 1.0)
	elif pause > 0.0:
		pause -= delta
	else:
		moves.play(["Slash", "Flurry"].pick_random())
		defender.recorder.begin(name, moves.assigned_animation)
		moves.advance(0.0)


func strike(blow: Dictionary) -> void:
	if overlaps_area(defender):
		defender.struck(self, moves.assigned_animation, blow)
