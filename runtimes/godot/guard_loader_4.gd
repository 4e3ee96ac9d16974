# Loads a .guard.json file in Godot 4, and follows its changes.
# Licence: MIT or Apache-2.0, at your choice.

const Guard = preload("guard.gd")

# The last good preset, for Guard.new() and set_values(). Empty until there has been one.
var preset: Dictionary = {}
# What is wrong with the file as it is now, or "".
var error: String = ""

var _path: String
var _good_text: String = ""


func _init(path: String) -> void:
	_path = path
	reload()


# Reads the file again, and returns whether `preset` has changed.
# A bad file leaves `preset` as it was, and is reported once.
func reload() -> bool:
	var old_text: String = _good_text
	var problem: String = _read()
	if problem != "":
		problem = "%s: %s" % [_path, problem]
		if problem != error:
			push_error(problem)
	error = problem
	return _good_text != old_text


func _read() -> String:
	var file: FileAccess = FileAccess.open(_path, FileAccess.READ)
	if file == null:
		return "cannot be read"
	var text: String = file.get_as_text()
	file.close()
	var json: JSON = JSON.new()
	if json.parse(text) != OK:
		return Guard.syntax_problem(text, json.get_error_line(), json.get_error_message())
	if typeof(json.data) != TYPE_DICTIONARY:
		return "malformed JSON: expected a preset's keys and values"
	var parsed: Dictionary = json.data
	var problem: String = Guard.preset_problem(parsed)
	if problem == "":
		preset = parsed
		_good_text = text
	return problem
