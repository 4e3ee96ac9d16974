# What the tests must spell differently in Godot 4. host_3.gd is its twin.

const Loader = preload("../guard_loader_4.gd")


func read(path):
	return FileAccess.get_file_as_string(path)


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func parse(text):
	return JSON.parse_string(text)


func run(program, arguments):
	OS.execute(program, arguments)


func set_rate(rate):
	Engine.physics_ticks_per_second = rate


func new_sprite():
	return Sprite2D.new()
