# Writes the log that Guardsmith reads, in Godot 3 and 4. Say when a move begins, hits and ends.
# Licence: MIT or Apache-2.0, at your choice.

const _COLUMNS: String = "tester,tick (%dfps),event,enemy,move,damage,guardDamage,angle,outcome"

var _file: Object = null
var _tester: String = ""
var _tick_rate: int = 0
var _seconds: float = 0.0
var _was_held: bool = false


# Follows the guard's button into a loader's LogFile. Until this is called the recorder is off.
func start(guard: Object, file: Object, tester: String) -> void:
	guard.set("recorder", self)
	_file = file
	_tester = _quoted(tester if tester != "" else "Tester")
	_tick_rate = file.get("tick_rate")
	_seconds = 0.0
	_was_held = false
	_file.call("append", _COLUMNS % _tick_rate)


# An enemy starts a move's wind-up.
func begin(enemy: String, move: String) -> void:
	_note("begin", enemy, move)


# A hit arrived from `angle` degrees off straight ahead, and the guard gave `result`.
func hit(enemy: String, move: String, result: Dictionary, angle: float = 0.0) -> void:
	if _file != null:
		var cells: Array = [_number(result["damage"]), _number(result["guardDamage"])]
		_note("hit", enemy, move, "%s,%s,%s,%s" % (cells + [_number(angle), result["outcome"]]))


# A move has run to its end. Leave this out for one that is cut short.
func end(enemy: String, move: String) -> void:
	_note("end", enemy, move)


# A hit that a dodge kept from the guard.
func dodged(enemy: String, move: String) -> void:
	_note("hit", enemy, move, ",,,dodged")


# The attempt is over.
func finish(won: bool) -> void:
	_note("won" if won else "died", "", "")


# The guard calls this.
func note_step(held: bool, delta: float) -> void:
	if held != _was_held:
		_note("press" if held else "release", "", "")
	_was_held = held
	_seconds += delta


func _note(event: String, enemy: String, move: String, rest: String = ",,,") -> void:
	if _file != null:
		var tick: int = int(_seconds * _tick_rate + 0.5)
		var cells: Array = [_tester, tick, event, _quoted(enemy), _quoted(move), rest]
		_file.call("append", "%s,%d,%s,%s,%s,%s" % cells)


static func _number(number: float) -> String:
	return "0" if is_nan(number) or is_inf(number) else ("%.3f" % number).trim_suffix(".000")


# A name stays on its line, and a spreadsheet does not take it for a formula.
static func _quoted(name: String) -> String:
	var text: String = "'" if name != "" and name[0] in "=+-@" else ""
	for letter in name:
		text += " " if letter < " " else letter
	return '"%s"' % text.replace('"', '""')
