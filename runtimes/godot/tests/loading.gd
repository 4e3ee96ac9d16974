# The loader. SAMPLES is the folder of preset samples that all runtimes share, and SCRATCH a file
# that may be overwritten.
extends "suite.gd"

var host = preload("host.gd").for_this_godot(self)
var heavy = read("heavy.guard.json").replace("\r\n", "\n")
var edits = host.parse(read("preset_edits.json"))
var scratch = OS.get_environment("SCRATCH")


func _init():
	host.set_rate(50)


func read(sample):
	return host.read(OS.get_environment("SAMPLES") + "/" + sample)


func export_text(text):
	host.write(scratch, text)


func edited(edit):
	var at = heavy.find(edit["replace"])
	return heavy.substr(0, at) + edit["with"] + heavy.substr(at + edit["replace"].length())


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
		var loader = host.Loader.new(scratch)
		expect("the error", loader.error, "")
		expect("the name", loader.preset.get("name"), "Heavy")
		var values = Guard.new(loader.preset).values()
		for key in expected:
			expect(key, values.get(key), expected[key])
	return true


func test_a_bad_file_is_refused_by_key_and_the_last_good_values_stay():
	export_text(heavy)
	var loader = host.Loader.new(scratch)
	var good = str(loader.preset)
	for edit in edits["refused"]:
		export_text(edited(edit))
		expect("reloading with " + edit["with"], loader.reload(), false)
		var named = edit["key"] in loader.error and edit["says"] in loader.error
		expect("'%s' naming %s" % [loader.error, edit["key"]], named, true)
		expect("the preset", str(loader.preset), good)
	export_text(heavy.replace("90.0", "30"))
	expect("reloading a good file", loader.reload(), true)
	expect("the error", loader.error, "")
	expect("the meter", loader.preset["guardMeter"], 30.0)
	expect("reloading the same file", loader.reload(), false)
	return true


func test_what_is_no_preset_is_refused():
	var texts = ["[]", "7", "null", heavy + "}", heavy + "7", heavy.replace("12.5", "1e999")]
	for length in heavy.strip_edges().length():
		texts.append(heavy.substr(0, length))
	for text in texts:
		export_text(text)
		var loader = host.Loader.new(scratch)
		expect("refusing " + text, loader.error != "" and loader.preset.size() == 0, true)
	expect("the error", host.Loader.new("res://absent").error, "res://absent: cannot be read")
	return true


func test_an_old_file_is_opened_again_only_when_its_time_changes():
	export_text(heavy)
	host.run("touch", ["-t", "200101010000", scratch])
	var loader = host.Loader.new(scratch)
	export_text(heavy.replace("90.0", "30"))
	host.run("touch", ["-t", "200101010000", scratch])
	expect("reloading at the same time", loader.reload(), false)
	host.run("touch", ["-t", "200001010000", scratch])
	expect("reloading at another", loader.reload(), true)
	return true


func test_another_tick_rate_is_warned_of():
	export_text(read("duellist.guard.json"))
	var loader = host.Loader.new(scratch)
	expect(loader.warning, "tuned at 60 Hz, but physics runs at 50 Hz" in loader.warning, true)
	export_text(heavy)
	expect("reloading", loader.reload(), true)
	expect("the warning", loader.warning, "")
	return true
