# Replays a file from `guardsmith vectors`. To test a guard of your own, put it in place of Guard.
# VECTORS=/path/to/vectors.json godot --headless --path runtimes/godot -s tests/replay.gd
extends SceneTree

const Guard = preload("../guard.gd")
const WITHIN = 0.001
const NEWEST_VERSION = 3

var host = preload("host.gd").for_this_godot(self)


func _init():
	var verdict = replay(OS.get_environment("VECTORS"))
	print(verdict)
	quit(0 if verdict.begins_with("PASS") else 1)


func replay(path):
	var file = host.parse(host.read(path))
	if not file is Dictionary:
		return "FAIL cannot read VECTORS, which is '%s'" % path
	if file["version"] < 1 or file["version"] > NEWEST_VERSION:
		var versions = [file["version"], NEWEST_VERSION]
		return "FAIL version is %d, but this replayer reads up to %d" % versions
	var cases = file["cases"]
	var ticks = 0
	for vector in cases:
		var exact = 1.0 / vector["preset"]["tickRate"]
		# Godot 3's delta is a 32-bit float, as a Vector2's parts are. Godot 4's has 64 bits.
		for delta in [exact, Vector2(exact, 0).x]:
			var guard = Guard.new(vector["preset"])
			guard.set_meter(vector["startMeter"])
			for number in vector["ticks"].size():
				var fault = replay_tick(guard, vector["ticks"][number], vector["frontArc"], delta)
				if fault != "":
					return "FAIL %s, tick %d: %s" % [vector["name"], number, fault]
		ticks += vector["ticks"].size()
	if ticks == 0:
		return "FAIL the file has no ticks"
	return "PASS %d cases, %d ticks" % [cases.size(), ticks]


func replay_tick(guard, tick, front_arc, delta):
	var results = []
	var through = 0.0
	for hit in tick["hits"]:
		var guardable = not hit["unblockable"] and Guard.inside_arc(hit["angle"], front_arc)
		if hit["damage"] == null:
			hit["damage"] = NAN
		var landed = guard.take_blow(hit, guardable)
		results.append(["guardable", guardable, hit["guardable"]])
		results.append(["outcome", landed["outcome"], hit["outcome"]])
		through += landed["through"]
	var edges = guard.step(tick["held"], delta)
	results.append(["through", through, tick["through"]])
	results.append(["state", guard.state(), tick["state"]])
	results.append(["meter", guard.meter(), tick["meter"]])
	results.append(["transitions", spelt(edges), spelt(tick.get("transitions", []))])
	for result in results:
		if not agree(result[1], result[2]):
			return "%s is %s, expected %s" % result
	return ""


func spelt(edges):
	var text = ""
	for edge in edges:
		text += "%s>%s;" % [edge["from"], edge["to"]]
	return text


func agree(actual, expected):
	return abs(actual - expected) <= WITHIN if expected is float else actual == expected
