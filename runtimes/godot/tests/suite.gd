# Runs each test_ function of the script that extends it.
extends SceneTree

const Guard = preload("../guard.gd")

var faults = []


func _initialize():
	var tests = 0
	for method in get_method_list():
		if method["name"].begins_with("test_"):
			tests += 1
			# A script error ends a function early, with null.
			expect(method["name"] + " finishing", call(method["name"]), true)
	print("PASS %d tests" % tests if faults.size() == 0 else "FAIL %s" % [faults])
	quit(0 if faults.size() == 0 else 1)


func expect(what, actual, expected):
	var agree = typeof(actual) == typeof(expected)
	if agree:
		agree = abs(actual - expected) < 1e-9 if expected is float else actual == expected
	if not agree:
		faults.append("%s is %s, expected %s" % [what, actual, expected])
