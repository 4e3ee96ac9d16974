# What the tests must spell differently in Godot 3. host_4.gd is its twin.

const Loader = preload("../guard_loader_3.gd")


func read(path):
	var file = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


func write(path, text):
	var file = File.new()
	if file.open(path, File.WRITE) == OK:
		file.store_string(text)
		file.close()


func parse(text):
	return parse_json(text)


func run(program, arguments):
	return OS.execute(program, arguments)


func set_rate(rate):
	Engine.iterations_per_second = rate


func new_sprite():
	return Sprite.new()
