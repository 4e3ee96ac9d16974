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
const _NEWEST_VERSION: int = 3
const _LARGEST_TICK_RATE: int = 1000
const _LARGEST: Dictionary = {
	"parryWindow": 60,
	"guardReduction": 1,
	"guardMeter": 1000000,
	"meterRegen": 1000000,
	"breakTime": 60,
	"lowerTime": 60,
}
# The least and the most of keys that a preset may leave out.
const _EXTRA_RULES: Dictionary = {
	"parryCost": [-1000000, 1000000],
	"raiseCost": [0, 1000000],
	"raisedRegen": [-1000000, 1000000],
	"regenDelay": [0, 60],
	"breakReduction": [0, 1],
	"raiseTime": [0, 60],
	"lowerAfterParry": [0, 60],
	"mashPenalty": [0, 60],
	"mashReset": [0, 60],
	"blockStun": [0, 60],
}
# What an extra rule is when it is left out, where that is not 0.
const _UNSTATED: Dictionary = {"lowerAfterParry": -1.0, "mashReset": 0.5}
const _FOR_THE_GAME: Dictionary = {"frontArc": [0, 360], "parryStun": [0, INF]}

# Set by guard_recorder.gd, which is told of each step.
var recorder: Object = null

var _values: Dictionary = {}
var _tick_rate: float = 60.0
var _meter: float = 0.0
var _elapsed: float = 0.0
var _state: String = OPEN
var _release_owed: bool = false
var _broke_this_tick: bool = false
var _broke_in_window: bool = false
var _charged_this_tick: bool = false
var _regen_wait: float = 0.0
var _parried_since_rise: bool = false
# The raise time of the present or last rise, and what mashing took off its window, in whole ticks.
var _rise_time: float = 0.0
var _window_lost: float = 0.0
# A rise is quick until this has passed.
var _mash_wait: float = 0.0
var _stun_left: float = 0.0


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


# Seconds of parry window that the present or last rise has, after the mash penalty.
func window() -> float:
	return _running(_values.get("parryWindow", 0.0) - _window_lost)


# Whether a hit now would fall in the raise time, and so be unguarded.
func is_rising() -> bool:
	return _state == PARRY and _left(_rise_time) - _elapsed > 0.0


# Seconds of block stun that are still to pass, or 0. While it lasts, the defender should not act.
func stun_left() -> float:
	return _stun_left


# Whether the present or last rise has parried a hit.
func parried_since_rise() -> bool:
	return _parried_since_rise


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
			if preset.has(key) and preset[key] != _UNSTATED.get(key, 0.0):
				_values[key] = float(preset[key])
		_tick_rate = preset.get("tickRate", 60.0)
		set_meter(level)
		if _extra("regenDelay") < _regen_wait:
			_regen_wait = _running(_extra("regenDelay"))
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
		"parriedSinceRise": _parried_since_rise,
		"riseTime": _rise_time,
		"windowLost": _window_lost,
		"mashWait": _mash_wait,
		"stunLeft": _stun_left,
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
	_parried_since_rise = saved.get("parriedSinceRise", false)
	_rise_time = saved.get("riseTime", 0.0)
	_window_lost = saved.get("windowLost", 0.0)
	_mash_wait = saved.get("mashWait", 0.0)
	_stun_left = saved.get("stunLeft", 0.0)


# Pays for another action from the meter. If it cannot, nothing changes and this is false.
func spend(amount: float) -> bool:
	var pays: bool = not is_nan(amount) and amount >= 0.0 and _meter + TOLERANCE >= amount
	if pays and amount > 0.0:
		_charge(amount)
	return pays


# Lands one hit. It is `guardable` when it comes from the front and is not unblockable.
# Returns {"outcome": one of the outcomes, "through": the damage to take off health},
# with "damage" and "guardDamage" as the hit came.
func hit(damage: float, guardable: bool) -> Dictionary:
	return take(damage, guardable, damage)


# As hit(), for a hit that has rules of its own.
# A negative `chip` or `block_stun` leaves it to the guard's values.
func take(
	damage: float,
	guardable: bool,
	guard_damage: float,
	parryable: bool = true,
	parry_only: bool = false,
	chip: float = -1.0,
	block_stun: float = -1.0
) -> Dictionary:
	var harm: float = _usable(damage)
	var cost: float = _usable(guard_damage)
	var is_parry: bool = _state == PARRY and parryable
	var outcome: String
	var share: float = 0.0
	if harm == 0.0 and cost == 0.0:
		outcome = IGNORED
	elif not guardable or not is_raised() or is_rising() or (parry_only and not is_parry):
		outcome = UNGUARDED
		share = 1.0
	elif is_parry:
		_pay_or_gain(_extra("parryCost"))
		_parried_since_rise = true
		_mash_wait = 0.0
		outcome = PARRIED
	elif spend(cost):
		var stun: float = _running(_own(block_stun, INF, _extra("blockStun")))
		_stun_left = stun if stun > _stun_left else _stun_left
		outcome = BLOCKED
		share = _own(chip, 1.0, 1.0 - _values["guardReduction"])
	else:
		_charge(cost)
		_broke_in_window = _state == PARRY
		_broke_this_tick = true
		_release_owed = true
		_stun_left = 0.0
		_elapsed = 0.0
		_state = BROKEN
		outcome = BROKE
		share = 1.0 - _extra("breakReduction")
	return {"outcome": outcome, "through": harm * share, "damage": harm, "guardDamage": cost}


# As hit(), for a blow with the keys that a move has: "damage", and any of "guardDamage",
# "unblockable", "parryable", "parryOnly", "chip" and "blockStun". An exported move serves.
func take_blow(blow: Dictionary, from_front: bool) -> Dictionary:
	var stun_ticks: float = _stated(blow, "blockStunTicks")
	return take(
		blow["damage"],
		from_front and not blow.get("unblockable", false),
		blow.get("guardDamage", blow["damage"]),
		blow.get("parryable", true),
		blow.get("parryOnly", false),
		_stated(blow, "chip"),
		stun_ticks / _tick_rate if stun_ticks >= 0.0 else _stated(blow, "blockStun")
	)


# Ends a tick that lasted `delta` seconds with the button at `held`.
# Returns its edges as {"from": state, "to": state}, a break by one of its hits included.
func step(held: bool, delta: float) -> Array:
	var edges: Array = []
	var seconds: float = _usable(delta)
	if recorder != null:
		recorder.call("note_step", held, seconds)
	if _values.size() == 0:
		return edges
	var is_down: bool = held or _stun_left > 0.0
	if _stun_left + _mash_wait > 0.0:
		_stun_left = _running(_stun_left - seconds)
		_mash_wait = _running(_mash_wait - seconds)
	_release_owed = _release_owed and is_down
	if _broke_this_tick:
		if _broke_in_window:
			edges.append({"from": PARRY, "to": GUARD})
		edges.append({"from": GUARD, "to": BROKEN})
	else:
		_pass_time(seconds)
		if _state == OPEN and is_down and not _release_owed:
			_rise(seconds)
			edges.append(_enter(PARRY))
		elif is_raised() and not is_down:
			edges.append(_enter(LOWERING))
	_broke_this_tick = false
	_broke_in_window = false
	_charged_this_tick = false
	if _state != OPEN and _state != GUARD and _left(_state_length()) - _elapsed <= 0.0:
		edges.append(_enter(GUARD if _state == PARRY else OPEN))
	return edges


func _extra(key: String) -> float:
	return _values.get(key, _UNSTATED.get(key, 0.0))


func _rise(delta: float) -> void:
	var penalty: float = _extra("mashPenalty")
	var is_quick: bool = penalty > 0.0 and _mash_wait > 0.0
	_pay_or_gain(_extra("raiseCost"))
	_parried_since_rise = false
	_rise_time = _in_whole_ticks(_extra("raiseTime"), delta)
	_window_lost = (_window_lost + _in_whole_ticks(penalty, delta)) if is_quick else 0.0
	# The next rise's own tick passes before it is judged.
	_mash_wait = (_extra("mashReset") + delta) if penalty > 0.0 else 0.0


func _state_length() -> float:
	if _state == PARRY:
		return _rise_time + window()
	if _state == BROKEN:
		return _values["breakTime"]
	if _parried_since_rise and _values.has("lowerAfterParry"):
		return _values["lowerAfterParry"]
	return _values["lowerTime"]


func _pass_time(seconds: float) -> void:
	var waiting: bool = _regen_wait > 0.0
	# The delay starts after the tick of the charge.
	if waiting and not _charged_this_tick:
		_regen_wait = _running(_regen_wait - seconds)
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
	_regen_wait = _running(_extra("regenDelay"))
	_charged_this_tick = _regen_wait > 0.0


func _enter(next: String) -> Dictionary:
	var edge: Dictionary = {"from": _state, "to": next}
	_state = next
	_elapsed = 0.0
	return edge


static func _left(seconds: float) -> float:
	return seconds - (TOLERANCE + _ROUNDING)


static func _running(seconds: float) -> float:
	return seconds if _left(seconds) > 0.0 else 0.0


# So that sums of lengths count as sums of ticks.
static func _in_whole_ticks(seconds: float, delta: float) -> float:
	if _left(seconds) <= 0.0:
		return 0.0
	return ceil(_left(seconds) / delta) * delta if delta > 0.0 else seconds


# A blow's own number if it is from 0 to `most`, or else the guard's.
static func _own(own: float, most: float, otherwise: float) -> float:
	var is_set: bool = not is_nan(own) and not is_inf(own) and own >= 0.0 and own <= most
	return own if is_set else otherwise


static func _stated(blow: Dictionary, key: String) -> float:
	return -1.0 if blow.get(key) == null else float(blow[key])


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
