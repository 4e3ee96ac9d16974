# Writes a log with the manual's script, as res://playtest_log.gd, for .ci/engines to read back.
extends SceneTree


func _initialize():
	var writer = load("res://playtest_log.gd").new(OS.get_environment("PLAYTEST_LOG"), "Tester 1")
	for tick in 3600:
		if tick % 120 == 30:
			writer.hit("Slash, high")
		writer.step(tick % 120 >= 21 and tick % 120 < 40)
	print("PASS %d ticks" % writer.tick)
	quit()
