# Guardsmith's guard for Godot 3 and 4: the state machine that the editor runs.
# On each physics tick, call hit() for each hit and then step() once.
# Licence: MIT or Apache-2.0, at your choice.
#
# Godot 3's min(), max() and clamp() round to 32 bits, so this file does without them.

# States
const OPEN: String = "open"
const PARRY: String = "parry"
const GUARD: String = "guard"
const LOWERING: String = "lowering"
const BROKEN: String = "broken"

# Outcomes of a hit
const IGNORED: String = "ignored"
const UNGUARDED: String = "unguarded"
const PARRIED: String = "parried"
const BLOCKED: String = "blocked"
const BROKE: String = "broke"

# How far a time in seconds, or a meter level, may fall short and still count.
const TOLERANCE: float = 0.00001

# Absorbs the rounding of a sum of frame times.
const _ROUNDING: float = 0.000000001
const _NEWEST_VERSION: int = 1
const _LARGEST_TICK_RATE: int = 1000
const _LARGEST: Dictionary = {
	"parryWindow": 60,
	"guardReduction": 1,
	"guardMeter": 1000000,
	"meterRegen": 1000000,
	"breakTime": 60,
	"lowerTime": 60,
}

var _values: Dictionary = {}
var _meter: float = 0.0
var _elapsed: float = 0.0
var _state: String = OPEN
var _release_owed: bool = false
var _broke_this_tick: bool = false


# A guard that is down, with a full meter. Until it has good values it stays down.
func _init(preset: Dictionary) -> void:
	var problem: String = set_values(preset)
	if problem != "":
		push_error(problem)


# Whether a hit from `angle` degrees off straight ahead is strictly inside an arc that wide.
static func inside_arc(angle: float, arc: float) -> bool:
	var turned: float = fmod(abs(angle), 360.0)
	return arc >= 360.0 or turned < arc / 2.0 or 360.0 - turned < arc / 2.0


# What is wrong with a parsed preset, or "". Unknown keys are passed over.
static func preset_problem(preset: Dictionary) -> String:
	# The version comes first, because a newer format may have changed any other key.
	var problems: Array = [_version_problem(preset)]
	for key in _LARGEST:
		problems.append(_value_problem(preset, key))
	problems.append(_count_problem(preset, "tickRate", _LARGEST_TICK_RATE))
	if typeof(preset.get("refillWhileRecovering", false)) != TYPE_BOOL:
		problems.append("refillWhileRecovering must be true or false")
	if typeof(preset.get("name", "")) != TYPE_STRING:
		problems.append("name must be text")
	for problem in problems:
		if problem != "":
			return problem
	return ""


# Words a JSON parser's complaint, naming the last key before it. Lines count from 0.
static func syntax_problem(text: String, line: int, complaint: String) -> String:
	var rows: Array = Array(text.split("\n"))
	var place: String = ""
	for index in range(rows.size()):
		var row: String = rows[index]
		if index <= line and row.count('"') >= 2:
			place = " near %s" % row.split('"')[1]
			# A missing comma is only noticed on the next line.
			if not row.strip_edges().ends_with(","):
				break
	return "malformed JSON%s: %s on line %d" % [place, complaint, line + 1]


# The state that the next hit will meet.
func state() -> String:
	return _state


# Whether a front hit would meet the guard.
func is_raised() -> bool:
	return _state == PARRY or _state == GUARD


# Whether the button must be let go before the guard can rise again.
func release_owed() -> bool:
	return _release_owed


func meter() -> float:
	return _meter


# The level is kept between empty and full.
func set_meter(level: float) -> void:
	var full: float = _values.get("guardMeter", 0.0)
	_meter = level if level > 0.0 else 0.0
	if _meter > full:
		_meter = full


# A copy of the six values and the switch, under the preset's keys.
func values() -> Dictionary:
	return _values.duplicate()


# Takes new values in mid-fight: the state and its timer are kept, and the meter is clamped.
# Returns "", or what is wrong with the preset, in which case the last good values stay.
func set_values(preset: Dictionary) -> String:
	var problem: String = preset_problem(preset)
	if problem == "":
		var level: float = _meter if _values.size() > 0 else INF
		_values = {"refillWhileRecovering": preset.get("refillWhileRecovering", false)}
		for key in _LARGEST:
			_values[key] = float(preset[key])
		set_meter(level)
	return problem


# All that the guard holds, for saved games and rollback.
func save() -> Dictionary:
	return {
		"values": values(),
		"meter": _meter,
		"elapsed": _elapsed,
		"state": _state,
		"releaseOwed": _release_owed,
		"brokeThisTick": _broke_this_tick,
	}


func restore(saved: Dictionary) -> void:
	var saved_values: Dictionary = saved["values"]
	_values = saved_values.duplicate()
	_meter = saved["meter"]
	_elapsed = saved["elapsed"]
	_state = saved["state"]
	_release_owed = saved["releaseOwed"]
	_broke_this_tick = saved["brokeThisTick"]


# Pays for another action from the meter. If it cannot, nothing changes and this is false.
func spend(amount: float) -> bool:
	var pays: bool = not is_nan(amount) and amount >= 0.0 and _meter + TOLERANCE >= amount
	if pays:
		set_meter(_meter - amount)
	return pays


# Lands one hit. It is `guardable` when it comes from the front and is not unblockable.
# Returns {"outcome": one of the outcomes, "through": the damage to take off health}.
func hit(damage: float, guardable: bool) -> Dictionary:
	if not _is_positive_and_finite(damage):
		return {"outcome": IGNORED, "through": 0.0}
	if not guardable or not is_raised():
		return {"outcome": UNGUARDED, "through": damage}
	if _state == PARRY:
		return {"outcome": PARRIED, "through": 0.0}
	if spend(damage):
		return {"outcome": BLOCKED, "through": damage * (1.0 - _values["guardReduction"])}
	_meter = 0.0
	_elapsed = 0.0
	_state = BROKEN
	_release_owed = true
	_broke_this_tick = true
	return {"outcome": BROKE, "through": damage}


# Ends a tick that lasted `delta` seconds with the button at `held`.
# Returns its edges as {"from": state, "to": state}, a break by one of its hits included.
func step(held: bool, delta: float) -> Array:
	var edges: Array = []
	if _values.size() == 0:
		return edges
	_release_owed = _release_owed and held
	if _broke_this_tick:
		_broke_this_tick = false
		edges.append({"from": GUARD, "to": BROKEN})
	else:
		_pass_time(delta if _is_positive_and_finite(delta) else 0.0)
		if _state == OPEN and held and not _release_owed:
			edges.append(_enter(PARRY))
		elif is_raised() and not held:
			edges.append(_enter(LOWERING))
	if _ran_out(PARRY, "parryWindow"):
		edges.append(_enter(GUARD))
	elif _ran_out(LOWERING, "lowerTime") or _ran_out(BROKEN, "breakTime"):
		edges.append(_enter(OPEN))
	return edges


func _pass_time(seconds: float) -> void:
	if _state == OPEN or (not is_raised() and _values["refillWhileRecovering"]):
		var regen: float = _values["meterRegen"]
		set_meter(_meter + regen * seconds)
	_elapsed += seconds


func _ran_out(timed: String, key: String) -> bool:
	return _state == timed and _values[key] - (TOLERANCE + _ROUNDING) - _elapsed <= 0.0


func _enter(next: String) -> Dictionary:
	var edge: Dictionary = {"from": _state, "to": next}
	_state = next
	_elapsed = 0.0
	return edge


static func _is_positive_and_finite(number: float) -> bool:
	return number > 0.0 and not is_inf(number)


static func _is_number(preset: Dictionary, key: String) -> bool:
	return preset[key] is int or (preset[key] is float and not is_nan(preset[key]))


static func _version_problem(preset: Dictionary) -> String:
	var problem: String = _count_problem(preset, "version", INF)
	if problem == "" and preset.get("version", 1) > _NEWEST_VERSION:
		var versions: Array = [preset["version"], _NEWEST_VERSION]
		return "version is %d, but this runtime reads up to %d: update the runtime" % versions
	return problem


static func _count_problem(preset: Dictionary, key: String, largest: float) -> String:
	if not preset.has(key):
		return ""
	if not _is_number(preset, key):
		return "%s must be a number" % key
	var count: float = preset[key]
	if count >= 1.0 and count <= largest and fmod(count, 1.0) == 0.0:
		return ""
	var limit: String = "up" if is_inf(largest) else "to %d" % largest
	return "%s is %s, but must be a whole number from 1 %s" % [key, count, limit]


static func _value_problem(preset: Dictionary, key: String) -> String:
	if not preset.has(key):
		return "%s is missing: a preset, as Guardsmith exports it, has all six values" % key
	if not _is_number(preset, key):
		return "%s must be a number" % key
	var value: float = preset[key]
	var zero_is_valid: bool = key != "guardMeter"
	if (value > 0.0 or (zero_is_valid and value == 0.0)) and value <= _LARGEST[key]:
		return ""
	var start: String = "from 0 to" if zero_is_valid else "above 0 and at most"
	return "%s is %s, but must be %s %d" % [key, value, start, _LARGEST[key]]
