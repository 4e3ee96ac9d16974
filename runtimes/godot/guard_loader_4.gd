# Loads a .guard.json file in Godot 4, follows its changes, and makes the recorder's files.
# Licence: MIT or Apache-2.0, at your choice.

const Guard = preload("guard.gd")

# A modified time counts whole seconds, so it cannot vouch for a file that is younger than this.
const _SETTLING_SECONDS: int = 3

# The last good preset, for Guard.new() and set_values(). Empty until there has been one.
var preset: Dictionary = {}
# What is wrong with the file as it is now, or "".
var error: String = ""
# How the project's tick rate differs from the preset's, or "".
var warning: String = ""

var _path: String
var _good_text: String = ""
var _settled_time: int = 0


# A new file in `folder`, for guard_recorder.gd.
class LogFile:
	var tick_rate: int = Engine.physics_ticks_per_second
	var _file: FileAccess

	func _init(folder: String) -> void:
		var sitting: int = int(Time.get_unix_time_from_system())
		while FileAccess.file_exists("%s/sitting-%d.csv" % [folder, sitting]):
			sitting += 1
		if DirAccess.make_dir_recursive_absolute(folder) == OK:
			_file = FileAccess.open("%s/sitting-%d.csv" % [folder, sitting], FileAccess.WRITE)
		if _file == null:
			push_error("%s: cannot be written, so nothing is recorded" % folder)

	func append(line: String) -> void:
		if _file != null:
			_file.store_line(line)
			# A game that is killed, as by the Stop button, then loses nothing.
			_file.flush()


func _init(path: String) -> void:
	_path = path
	reload()


# Reads the file again if it may have changed, and returns whether `preset` has changed.
# A bad file leaves `preset` as it was, and is reported once.
func reload() -> bool:
	# On Windows a file cannot be replaced while it is open, so it is opened as seldom as may be.
	if _settled_time > 0 and FileAccess.get_modified_time(_path) == _settled_time:
		return false
	_settled_time = 0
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
	var modified: int = FileAccess.get_modified_time(_path)
	if Time.get_unix_time_from_system() - modified >= _SETTLING_SECONDS:
		_settled_time = modified
	var text: String = file.get_as_text()
	file.close()
	var json: JSON = JSON.new()
	if json.parse(text) != OK:
		return Guard.syntax_problem(text, json.get_error_line(), json.get_error_message())
	if typeof(json.data) != TYPE_DICTIONARY:
		return "malformed JSON: expected a preset's keys and values"
	var parsed: Dictionary = json.data
	var problem: String = Guard.strict_json_problem(text)
	if problem == "":
		problem = Guard.preset_problem(parsed)
	if problem == "":
		preset = parsed
		_good_text = text
		_check_rate()
	return problem


func _check_rate() -> void:
	var rates: Array = [int(preset.get("tickRate", 60)), Engine.physics_ticks_per_second]
	var old_warning: String = warning
	warning = ""
	if rates[0] != rates[1]:
		warning = _path + ": tuned at %d Hz, but physics runs at %d Hz: " % rates
		warning += "set physics/common/physics_ticks_per_second, or export at this rate"
		if warning != old_warning:
			push_warning(warning)
