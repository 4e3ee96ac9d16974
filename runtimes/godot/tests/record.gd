# Records the fight that every runtime's tests record, and is killed.
extends SceneTree

const Guard = preload("../guard.gd")
const Recorder = preload("../guard_recorder.gd")
const ENEMY = "=Knight"
const MOVE = 'Épée,\n"high"'

var host = preload("host.gd").for_this_godot(self)


func _initialize():
	var loader = host.Loader.new(OS.get_environment("SAMPLES") + "/shinobi.guard.json")
	var guard = Guard.new(loader.preset)
	var recorder = Recorder.new()
	recorder.begin(ENEMY, "While it is off")
	recorder.start(guard, host.Loader.LogFile.new(OS.get_environment("PLAYTESTS")), "Tester 1")
	for turn in 4:
		for time in 120:
			if time == 6:
				recorder.begin(ENEMY, MOVE)
			if time == 30 and turn == 3:
				recorder.dodged(ENEMY, MOVE)
			if time == 30 and turn < 3:
				recorder.hit(ENEMY, MOVE, guard.take(22.125, true, 10), -12.375)
			if time == 54:
				recorder.end(ENEMY, MOVE)
			guard.step(time >= 10 + 9 * turn and time < 40, 1.0 / 60)
	recorder.finish(true)
	quit(OS.kill(OS.get_process_id()))
