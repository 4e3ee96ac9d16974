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
const _NEWEST_VERSION: int = 2
const _LARGEST_TICK_RATE: int = 1000
const _LARGEST: Dictionary = {
	"parryWindow": 60,
	"guardReduction": 1,
	"guardMeter": 1000000,
	"meterRegen": 1000000,
	"breakTime": 60,
	"lowerTime": 60,
}
# The least and the most of keys that a preset may leave out. An extra rule is off at 0.
const _EXTRA_RULES: Dictionary = {
	"parryCost": [-1000000, 1000000],
	"raiseCost": [0, 1000000],
	"raisedRegen": [-1000000, 1000000],
	"regenDelay": [0, 60],
	"breakReduction": [0, 1],
}
const _FOR_THE_GAME: Dictionary = {"frontArc": [0, 360], "parryStun": [0, INF]}

var _values: Dictionary = {}
var _meter: float = 0.0
var _elapsed: float = 0.0
var _state: String = OPEN
var _release_owed: bool = false
var _broke_this_tick: bool = false
var _broke_in_window: bool = false
var _charged_this_tick: bool = false
var _regen_wait: float = 0.0


# A guard that is down, with a full meter. Until it has good values it stays down.
func _init(preset: Dictionary) -> void:
	var problem: String = set_values(preset)
	if problem != "":
		push_error(problem)


# Whether a hit from `angle` degrees off straight ahead is strictly inside an arc that wide.
static func inside_arc(angle: float, arc: float) -> bool:
	var turned: float = fmod(abs(angle), 360.0)
	return arc >= 360.0 or turned < arc / 2.0 or 360.0 - turned < arc / 2.0


# Degrees between where a node looks and a global point, for art that is drawn looking right.
# Unlike get_angle_to(), it follows a negative scale, a parent's too, and a sprite's flip_h.
static func angle_from_front(node: Node2D, point: Vector2) -> float:
	var front: Vector2 = node.global_transform.x
	if node.get("flip_h"):
		front = -front
	return front.angle_to(point - node.global_position) * 180.0 / PI


# What is wrong with a parsed preset, or "". Unknown keys are passed over.
static func preset_problem(preset: Dictionary) -> String:
	# The version comes first, because a newer format may have changed any other key.
	var problems: Array = [_version_problem(preset)]
	for key in _LARGEST:
		problems.append(_value_problem(preset, key))
	for ranges in [_EXTRA_RULES, _FOR_THE_GAME]:
		for key in ranges:
			problems.append(_range_problem(preset, key, ranges[key][0], ranges[key][1]))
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


# What Godot's parser lets pass but JSON and the other runtimes do not, such as a trailing comma.
static func strict_json_problem(text: String) -> String:
	var tokens: Array = [
		'"(?:[^"\\\\\\x00-\\x1f]++|\\\\.)*+"',
		"-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d++)?(?![\\d.eE])",
		"true|false|null|[\\s:\\[\\]]|,(?!\\s*[\\]}])",
	]
	var valid_start: RegEx = RegEx.new()
	if valid_start.compile("\\A\\s*(\\{(?:%s|%s|%s|(?1))*+\\}?)?\\s*" % tokens) != OK:
		return "cannot be checked"
	var end: int = valid_start.search(text).get_end()
	if end == text.length():
		return ""
	return syntax_problem(text, text.substr(0, end).count("\n"), "unexpected '%s'" % text[end])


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


# Seconds of the regen delay that are still to pass, or 0.
func regen_wait() -> float:
	return _regen_wait


# The level is kept between empty and full.
func set_meter(level: float) -> void:
	var full: float = _values.get("guardMeter", 0.0)
	_meter = level if level > 0.0 else 0.0
	if _meter > full:
		_meter = full


# A copy of the six values, the switch and the extra rules that are on, under the preset's keys.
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
		for key in _EXTRA_RULES:
			if preset.get(key, 0.0) != 0.0:
				_values[key] = float(preset[key])
		set_meter(level)
		_wait(_regen_wait if _regen_wait < _extra("regenDelay") else _extra("regenDelay"))
		_charged_this_tick = _charged_this_tick and _regen_wait > 0.0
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
		"brokeInWindow": _broke_in_window,
		"chargedThisTick": _charged_this_tick,
		"regenWait": _regen_wait,
	}


func restore(saved: Dictionary) -> void:
	var saved_values: Dictionary = saved["values"]
	_values = saved_values.duplicate()
	_meter = saved["meter"]
	_elapsed = saved["elapsed"]
	_state = saved["state"]
	_release_owed = saved["releaseOwed"]
	_broke_this_tick = saved["brokeThisTick"]
	_broke_in_window = saved.get("brokeInWindow", false)
	_charged_this_tick = saved.get("chargedThisTick", false)
	_regen_wait = saved.get("regenWait", 0.0)


# Pays for another action from the meter. If it cannot, nothing changes and this is false.
func spend(amount: float) -> bool:
	var pays: bool = not is_nan(amount) and amount >= 0.0 and _meter + TOLERANCE >= amount
	if pays and amount > 0.0:
		_charge(amount)
	return pays


# Lands one hit. It is `guardable` when it comes from the front and is not unblockable.
# Returns {"outcome": one of the outcomes, "through": the damage to take off health}.
func hit(damage: float, guardable: bool) -> Dictionary:
	return take(damage, guardable, damage)


# As hit(), for a hit that costs the meter `guard_damage` to block, or cannot be parried.
func take(
	damage: float, guardable: bool, guard_damage: float, parryable: bool = true
) -> Dictionary:
	var harm: float = _usable(damage)
	var cost: float = _usable(guard_damage)
	if harm == 0.0 and cost == 0.0:
		return {"outcome": IGNORED, "through": 0.0}
	if not guardable or not is_raised():
		return {"outcome": UNGUARDED, "through": harm}
	if _state == PARRY and parryable:
		_pay_or_gain(_extra("parryCost"))
		return {"outcome": PARRIED, "through": 0.0}
	if spend(cost):
		return {"outcome": BLOCKED, "through": harm * (1.0 - _values["guardReduction"])}
	_charge(cost)
	_broke_in_window = _state == PARRY
	_broke_this_tick = true
	_release_owed = true
	_elapsed = 0.0
	_state = BROKEN
	return {"outcome": BROKE, "through": harm * (1.0 - _extra("breakReduction"))}


# Ends a tick that lasted `delta` seconds with the button at `held`.
# Returns its edges as {"from": state, "to": state}, a break by one of its hits included.
func step(held: bool, delta: float) -> Array:
	var edges: Array = []
	if _values.size() == 0:
		return edges
	_release_owed = _release_owed and held
	if _broke_this_tick:
		if _broke_in_window:
			edges.append({"from": PARRY, "to": GUARD})
		edges.append({"from": GUARD, "to": BROKEN})
	else:
		_pass_time(_usable(delta))
		if _state == OPEN and held and not _release_owed:
			_pay_or_gain(_extra("raiseCost"))
			edges.append(_enter(PARRY))
		elif is_raised() and not held:
			edges.append(_enter(LOWERING))
	_broke_this_tick = false
	_broke_in_window = false
	_charged_this_tick = false
	if _ran_out(PARRY, "parryWindow"):
		edges.append(_enter(GUARD))
	elif _ran_out(LOWERING, "lowerTime") or _ran_out(BROKEN, "breakTime"):
		edges.append(_enter(OPEN))
	return edges


func _extra(key: String) -> float:
	return _values.get(key, 0.0)


func _pass_time(seconds: float) -> void:
	var waiting: bool = _regen_wait > 0.0
	# The delay starts after the tick of the charge.
	if waiting and not _charged_this_tick:
		_wait(_regen_wait - seconds)
	var regen: float = 0.0
	if is_raised():
		regen = _extra("raisedRegen")
	elif _state == OPEN or _values["refillWhileRecovering"]:
		regen = _values["meterRegen"]
	if regen < 0.0 or not waiting:
		_pay_or_gain(-regen * seconds)
	_elapsed += seconds


func _pay_or_gain(cost: float) -> void:
	if cost > 0.0:
		_charge(cost)
	else:
		set_meter(_meter - cost)


# Takes a positive amount, or all that there is, and starts the regen delay.
func _charge(amount: float) -> void:
	set_meter(_meter - amount)
	_wait(_extra("regenDelay"))
	_charged_this_tick = _regen_wait > 0.0


func _wait(seconds: float) -> void:
	_regen_wait = seconds if seconds - (TOLERANCE + _ROUNDING) > 0.0 else 0.0


func _ran_out(timed: String, key: String) -> bool:
	return _state == timed and _values[key] - (TOLERANCE + _ROUNDING) - _elapsed <= 0.0


func _enter(next: String) -> Dictionary:
	var edge: Dictionary = {"from": _state, "to": next}
	_state = next
	_elapsed = 0.0
	return edge


static func _usable(number: float) -> float:
	return number if number > 0.0 and not is_inf(number) else 0.0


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
	if key != "guardMeter" or not _is_number(preset, key):
		return _range_problem(preset, key, 0.0, _LARGEST[key])
	if preset[key] > 0.0 and preset[key] <= _LARGEST[key]:
		return ""
	return "%s is %s, but must be above 0 and at most %d" % [key, preset[key], _LARGEST[key]]


static func _range_problem(preset: Dictionary, key: String, least: float, most: float) -> String:
	if not preset.has(key):
		return ""
	if not _is_number(preset, key):
		return "%s must be a number" % key
	var value: float = preset[key]
	if value >= least and value <= most and not is_inf(value):
		return ""
	var limit: String = "up" if is_inf(most) else "to %d" % most
	return "%s is %s, but must be from %d %s" % [key, value, least, limit]
