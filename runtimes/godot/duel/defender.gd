extends Area2D

const Guard = preload("res://guardsmith/guard.gd")
const Loader = preload("res://guardsmith/guard_loader_4.gd")
const Recorder = preload("res://guardsmith/guard_recorder.gd")

@export var tester: String = ""

var loader: Loader = Loader.new("res://hero.guard.json")
var guard: Guard = Guard.new(loader.preset)
var recorder: Recorder = Recorder.new()
var health: float = 100.0


func _ready() -> void:
	process_physics_priority = 1  # after the attackers
	if tester != "":
		recorder.start(guard, Loader.LogFile.new("user://playtests"), tester)


func struck(attacker: Node2D, move: String, blow: Dictionary) -> void:
	var angle: float = Guard.angle_from_front($Sprite2D, attacker.global_position)
	var from_front: bool = Guard.inside_arc(angle, loader.preset.get("frontArc", 180))
	var result: Dictionary = guard.take_blow(blow, from_front)
	recorder.hit(attacker.name, move, result, angle)
	health -= result["through"]


func _physics_process(delta: float) -> void:
	if OS.is_debug_build() and Engine.get_physics_frames() % 10 == 0 and loader.reload():
		guard.set_values(loader.preset)
	if delta > 0.0:  # not in a hit-stop
		for edge in guard.step(Input.is_action_pressed("guard"), delta):
			print(edge["to"])
