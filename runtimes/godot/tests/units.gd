# What vectors do not reach. SAMPLES is the folder of preset samples that all runtimes share,
# and SCRATCH a file that may be overwritten.
extends SceneTree

const Guard = preload("../guard.gd")
const Loader = preload("../guard_loader_3.gd")
const STANDARD = {
	"parryWindow": 0.15,
	"guardReduction": 0.8,
	"guardMeter": 60,
	"meterRegen": 15,
	"breakTime": 1.2,
	"lowerTime": 0.3,
}

var heavy = read("heavy.guard.json").replace("\r\n", "\n")
var edits = parse_json(read("preset_edits.json"))
var scratch = OS.get_environment("SCRATCH")
var faults = []


func _init():
	var tests = 0
	for method in get_method_list():
		if method["name"].begins_with("test_"):
			tests += 1
			# A script error ends a function early, with null.
			expect(method["name"] + " finishing", call(method["name"]), true)
	print("PASS %d tests" % tests if faults.empty() else "FAIL %s" % [faults])
	quit(0 if faults.empty() else 1)


func expect(what, actual, expected):
	var agree = typeof(actual) == typeof(expected)
	if agree:
		agree = abs(actual - expected) < 1e-9 if expected is float else actual == expected
	if not agree:
		faults.append("%s is %s, expected %s" % [what, actual, expected])


func read(sample):
	var file = File.new()
	expect("opening", file.open(OS.get_environment("SAMPLES").plus_file(sample), File.READ), OK)
	return file.get_as_text()


func export_text(text):
	var file = File.new()
	expect("writing", file.open(scratch, File.WRITE), OK)
	file.store_string(text)
	file.close()


func edited(edit):
	var at = heavy.find(edit["replace"])
	return heavy.left(at) + edit["with"] + heavy.right(at + edit["replace"].length())


func changed(key, value):
	var preset = STANDARD.duplicate()
	preset[key] = value
	return preset


func run(guard, held, ticks, delta = 1.0 / 60):
	var edges = ""
	for _tick in ticks:
		for edge in guard.step(held, delta):
			edges += "%s>%s;" % [edge["from"], edge["to"]]
	return edges


func after(held_ticks):
	var guard = Guard.new(STANDARD)
	run(guard, true, held_ticks)
	return guard


func test_harmless_edits_change_nothing():
	var expected = {
		"parryWindow": 0.1666,
		"guardReduction": 0.7,
		"guardMeter": 90.0,
		"meterRegen": 12.5,
		"breakTime": 1.5,
		"lowerTime": 0.25,
		"refillWhileRecovering": true,
	}
	for edit in edits["harmless"]:
		export_text(edited(edit))
		var loader = Loader.new(scratch)
		expect("the error", loader.error, "")
		expect("the name", loader.preset.get("name"), "Heavy")
		var values = Guard.new(loader.preset).values()
		for key in expected:
			expect(key, values.get(key), expected[key])
	return true


func test_a_bad_file_is_refused_by_key_and_the_last_good_values_stay():
	export_text(heavy)
	var loader = Loader.new(scratch)
	var good = to_json(loader.preset)
	for edit in edits["refused"]:
		export_text(edited(edit))
		expect("reloading with " + edit["with"], loader.reload(), false)
		var named = edit["key"] in loader.error and edit["says"] in loader.error
		expect("'%s' naming %s" % [loader.error, edit["key"]], named, true)
		expect("the preset", to_json(loader.preset), good)
	export_text(heavy.replace("90.0", "30"))
	expect("reloading a good file", loader.reload(), true)
	expect("the error", loader.error, "")
	expect("the meter", loader.preset["guardMeter"], 30.0)
	expect("reloading the same file", loader.reload(), false)
	return true


func test_what_is_no_preset_is_refused():
	var texts = ["[]", "7", "null", heavy.replace("12.5", "1e999")]
	for length in heavy.strip_edges().length():
		texts.append(heavy.left(length))
	for text in texts:
		export_text(text)
		var loader = Loader.new(scratch)
		expect("refusing " + text, loader.error != "" and loader.preset.empty(), true)
	expect("the error", Loader.new("res://absent").error, "res://absent: cannot be read")
	return true


func test_a_guard_stays_down_until_it_has_good_values():
	var guard = Guard.new({})
	expect("the edges", run(guard, true, 5), "")
	expect("the outcome", guard.hit(20, true)["outcome"], Guard.UNGUARDED)
	expect("the problem", guard.set_values(STANDARD), "")
	expect("the edges", run(guard, true, 1), "open>parry;")
	expect("the meter", guard.meter(), 60.0)
	return true


func test_new_values_keep_the_timer_and_clamp_the_meter():
	var guard = after(4)
	expect("the problem", guard.set_values(changed("guardMeter", 25)), "")
	expect("the problem", guard.set_values(changed("parryWindow", 0.1)), "")
	var problem = guard.set_values(changed("parryWindow", NAN))
	expect("the problem", problem, "parryWindow must be a number")
	expect("two ticks later", run(guard, true, 2), "")
	expect("the third", run(guard, true, 1), "parry>guard;")
	expect("the meter", guard.meter(), 25.0)
	return true


func test_spending_is_all_or_nothing():
	var guard = after(10)
	for amount in [60.000011, -1, NAN, INF]:
		expect("spending %s" % amount, guard.spend(amount), false)
	expect("spending 24.9", guard.spend(24.9), true)
	expect("the meter", guard.meter(), 35.1)
	expect("spending within the tolerance", guard.spend(35.100009), true)
	expect("the meter", guard.meter(), 0.0)
	expect("the state", guard.state(), Guard.GUARD)
	return true


func test_a_snapshot_rolls_everything_back():
	var guard = after(10)
	expect("the outcome", guard.hit(61, true)["outcome"], Guard.BROKE)
	var saved = guard.save()
	run(guard, false, 200)
	guard.set_values(changed("breakTime", 0))
	guard.restore(saved)
	expect("72 ticks", run(guard, true, 72), "guard>broken;")
	expect("a second more", run(guard, true, 61), "broken>open;")
	expect("the meter", guard.meter(), 15.0)
	return true


func test_nonsense_is_harmless():
	for nonsense in [-1.0, NAN, INF]:
		var guard = Guard.new(STANDARD)
		guard.set_meter(10)
		expect("the edges", run(guard, true, 2, nonsense), "open>parry;")
		expect("the meter", guard.meter(), 10.0)
		expect("the outcome", guard.hit(nonsense, false)["outcome"], Guard.IGNORED)
		guard.set_meter(nonsense)
		expect("a meter set to %s" % nonsense, guard.meter(), 60.0 if is_inf(nonsense) else 0.0)
	return true


func test_the_edge_of_the_tolerance_counts():
	for ticks in range(1, 61):
		var guard = Guard.new(changed("parryWindow", ticks / 60.0 + 0.00001))
		expect("%d ticks" % ticks, run(guard, true, ticks), "open>parry;")
		expect("the tick after %d" % ticks, run(guard, true, 1), "parry>guard;")
	return true


func test_the_arc_is_strict_and_wraps():
	for angle in [0, 89.9999999, -89.9, 271, 360, -725]:
		expect("inside at %s" % angle, Guard.inside_arc(angle, 180), true)
	for angle in [90, -90, 180, 270, 450, NAN, INF]:
		expect("inside at %s" % angle, Guard.inside_arc(angle, 180), false)
	expect("inside a full circle", Guard.inside_arc(180, 360), true)
	return true
