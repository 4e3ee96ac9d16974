# What vectors do not reach.
extends "suite.gd"

const STANDARD = {
	"parryWindow": 0.15,
	"guardReduction": 0.8,
	"guardMeter": 60,
	"meterRegen": 15,
	"breakTime": 1.2,
	"lowerTime": 0.3,
}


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


func test_spending_starts_the_regen_delay():
	var guard = Guard.new(changed("regenDelay", 0.5))
	guard.spend(0)
	guard.spend(61)
	expect("the wait after no charge", guard.regen_wait(), 0.0)
	guard.spend(10)
	var saved = guard.save()
	run(guard, false, 9)
	guard.restore(saved)
	run(guard, false, 32)
	expect("the meter", guard.meter(), 50.25)
	guard.spend(10)
	guard.set_values(STANDARD)
	run(guard, false, 1)
	expect("the meter once the rule is off", guard.meter(), 40.5)
	return true


func test_a_save_of_the_first_release_is_restored():
	var guard = Guard.new(changed("regenDelay", 5))
	guard.spend(1)
	var saved = {"values": changed("refillWhileRecovering", true), "meter": 0.0, "elapsed": 0.0}
	saved["state"] = "broken"
	saved["releaseOwed"] = true
	saved["brokeThisTick"] = true
	guard.restore(saved)
	expect("the edges", run(guard, true, 2), "guard>broken;")
	expect("the meter", guard.meter(), 0.25)
	return true


func test_a_save_carries_the_parry_rules():
	var preset = changed("lowerTime", 0.1)
	preset["raiseTime"] = 0.04
	preset["lowerAfterParry"] = 0
	preset["mashPenalty"] = 0.055
	preset["blockStun"] = 0.25
	var guard = Guard.new(preset)
	var seen = {}
	for tick in 1000:
		var twin = Guard.new(STANDARD)
		twin.restore(guard.save())
		var results = []
		for each in [guard, twin]:
			var outcome = each.hit(5 if tick % 23 == 0 else 0, true)["outcome"]
			var edges = run(each, tick % 19 < 12, 1)
			results.append(str([outcome, edges, each.window(), each.is_rising(), each.stun_left()]))
			seen[outcome] = true
			seen["mashed" if each.window() < 0.1 else "whole"] = true
		expect("tick %d" % tick, results[1], results[0])
	expect("what happened", seen.has_all(["parried", "blocked", "mashed", "whole"]), true)
	return true


func test_an_exported_move_is_a_blow():
	var guard = Guard.new(changed("tickRate", 50))
	run(guard, true, 10)
	var move = {"damage": 20.0, "chip": null, "blockStunTicks": null, "startupTicks": 24}
	expect("with nothing of its own", guard.take_blow(move, true)["through"], 4.0)
	expect("the stun", guard.stun_left(), 0.0)
	move["chip"] = 0.5
	move["blockStunTicks"] = 10
	expect("with its own", guard.take_blow(move, true)["through"], 10.0)
	expect("the stun", guard.stun_left(), 0.2)
	return true
