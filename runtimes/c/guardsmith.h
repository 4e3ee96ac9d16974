// Guardsmith's guard for C99 and C++: the state machine that the editor runs.
// On each fixed tick, call guardsmith_hit for each hit and then guardsmith_step once.
// It never allocates and has no global state. Licence: MIT or Apache-2.0, at your choice.

#ifndef GUARDSMITH_H
#define GUARDSMITH_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// The newest preset version whose rules this header follows.
#define GUARDSMITH_NEWEST_VERSION 3

// How far a time in seconds, or a meter level, may fall short and still count.
#define GUARDSMITH_TOLERANCE 0.00001

typedef enum guardsmith_state {
    GUARDSMITH_OPEN,
    GUARDSMITH_PARRY,
    GUARDSMITH_GUARD,
    GUARDSMITH_LOWERING,
    GUARDSMITH_BROKEN
} guardsmith_state;

typedef enum guardsmith_outcome {
    GUARDSMITH_IGNORED,
    GUARDSMITH_UNGUARDED,
    GUARDSMITH_PARRIED,
    GUARDSMITH_BLOCKED,
    GUARDSMITH_BROKE
} guardsmith_outcome;

// True or false, and as wide as a double, so that no padding follows it.
typedef int64_t guardsmith_switch;

// The six values, the switch, and the extra rules, which are off at 0. Times are in seconds.
// Exported presets fill it in order, so a new field goes at the end.
typedef struct guardsmith_values {
    double parry_window, guard_reduction, guard_meter, meter_regen, break_time, lower_time;
    guardsmith_switch refill_while_recovering;
    double parry_cost, raise_cost, raised_regen, regen_delay, break_reduction;
    double raise_time, lower_after_parry, mash_penalty, mash_reset, block_stun;
    guardsmith_switch has_lower_after_parry;
} guardsmith_values;

// What a NAME.guard.h file holds.
typedef struct guardsmith_preset {
    const char *name; // UTF-8
    int tick_rate;
    guardsmith_values values;
    // The arc's width in degrees, and the seconds of a parry's stun: 180 and 0 unless the designer set them.
    double front_arc, parry_stun;
    bool has_front_arc, has_parry_stun;
} guardsmith_preset;

// One defender's guard. Read its fields freely, and change them only through the functions below.
// It holds no pointer and no padding: copy it to save it, assign it to roll back, and compare or hash its bytes.
typedef struct guardsmith_guard {
    guardsmith_values values;
    double meter;
    double elapsed;    // seconds in this state
    double regen_wait; // seconds of the regen delay that are still to pass
    double stun_left;  // seconds of block stun that are still to pass, in which the defender should not act
    double mash_wait;  // a rise is quick until this has passed
    // The raise time of the present or last rise, and what mashing took off its window, both in whole ticks.
    double rise_time, window_lost;
    guardsmith_state state;
    bool release_owed; // the button must be let go before the guard can rise again
    bool broke_this_tick, broke_in_window, charged_this_tick, parried_since_rise;
    uint8_t unused[16 - sizeof(guardsmith_state) - 5 * sizeof(bool)];
} guardsmith_guard;

// A hit with rules of its own. Start from guardsmith_blow_of.
typedef struct guardsmith_blow {
    double damage;
    double guard_damage; // what the meter must pay to block it
    double chip;         // the share of its damage that gets through a block; negative for the guard's
    double block_stun;   // seconds; negative for the guard's
    bool parryable;      // if false, the parry window blocks it as a held guard would
    bool parry_only;     // if true, a held guard does not stop it
} guardsmith_blow;

// What became of a hit, and the damage to take off health.
typedef struct guardsmith_result {
    guardsmith_outcome outcome;
    double through;
    double damage, guard_damage; // as the hit came
} guardsmith_result;

typedef struct guardsmith_transition {
    guardsmith_state from, to;
} guardsmith_transition;

// The edges taken on one tick, in order.
typedef struct guardsmith_transitions {
    int count;
    guardsmith_transition edges[3];
} guardsmith_transitions;

// ---- Names that start with guardsmith_impl_ are not for games to call.

// The number if it is positive and finite, or 0. It tests the bits, as fast-math builds assume that NaN never comes.
static inline double guardsmith_impl_usable(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits < UINT64_C(0x7FF0000000000000) ? number : 0.0;
}

// Zero or less once the length is over. The 1e-9 absorbs the rounding of a sum of frame times.
static inline double guardsmith_impl_left(double length, double elapsed) {
    return length - (GUARDSMITH_TOLERANCE + 1e-9) - elapsed;
}

// A length that is still running, or else 0.
static inline double guardsmith_impl_running(double seconds) {
    return guardsmith_impl_left(seconds, 0.0) > 0.0 ? seconds : 0.0;
}

// A length rounded up to whole ticks, so that sums of lengths count as sums of ticks.
static inline double guardsmith_impl_whole_ticks(double seconds, double frame_time) {
    const double left = guardsmith_impl_left(seconds, 0.0);
    if (left <= 0.0) return 0.0;
    if (frame_time <= 0.0) return seconds;
    // Not ceil, which would make every game link the maths library.
    const double ticks = left / frame_time, whole = ticks < 1e15 ? (double)(int64_t)ticks : ticks;
    return (whole < ticks ? whole + 1.0 : whole) * frame_time;
}

// A blow's own number if it is from 0 to `most`, or else the guard's.
static inline double guardsmith_impl_own(double own, double most, double otherwise) {
    uint64_t bits;
    memcpy(&bits, &own, sizeof bits);
    return (bits << 1 == 0 || bits < UINT64_C(0x7FF0000000000000)) && own <= most ? own : otherwise;
}

// A negative cost gives back. A positive one takes what there is, and starts the regen delay.
static inline void guardsmith_impl_pay(guardsmith_guard *guard, double cost) {
    const double level = guard->meter - cost;
    guard->meter = level <= 0.0 ? 0.0 : level < guard->values.guard_meter ? level : guard->values.guard_meter;
    if (cost > 0.0) {
        guard->regen_wait = guardsmith_impl_running(guard->values.regen_delay);
        guard->charged_this_tick = guard->regen_wait > 0.0;
    }
}

static inline void guardsmith_impl_report(guardsmith_transitions *taken, guardsmith_state from, guardsmith_state to) {
    taken->edges[taken->count].from = from;
    taken->edges[taken->count].to = to;
    taken->count++;
}

static inline void guardsmith_impl_enter(guardsmith_guard *guard, guardsmith_state to, guardsmith_transitions *taken) {
    guardsmith_impl_report(taken, guard->state, to);
    guard->state = to;
    guard->elapsed = 0.0;
}

static inline bool guardsmith_impl_ran_out(const guardsmith_guard *guard, guardsmith_state timed, double length) {
    return guard->state == timed && guardsmith_impl_left(length, guard->elapsed) <= 0.0;
}

static inline void guardsmith_impl_pass_time(guardsmith_guard *guard, double seconds) {
    const bool waiting = guard->regen_wait > 0.0;
    double regen = 0.0;
    if (guard->state == GUARDSMITH_PARRY || guard->state == GUARDSMITH_GUARD) {
        regen = guard->values.raised_regen;
    } else if (guard->state == GUARDSMITH_OPEN || guard->values.refill_while_recovering) {
        regen = guard->values.meter_regen;
    }
    // The delay starts after the tick of the charge.
    if (waiting && !guard->charged_this_tick) guard->regen_wait = guardsmith_impl_running(guard->regen_wait - seconds);
    if (regen < 0.0 || !waiting) guardsmith_impl_pay(guard, -regen * seconds);
    guard->elapsed += seconds;
}

static inline void guardsmith_impl_rise(guardsmith_guard *guard, double frame_time) {
    const double penalty = guard->values.mash_penalty;
    const bool is_quick = penalty > 0.0 && guard->mash_wait > 0.0;
    guardsmith_impl_pay(guard, guard->values.raise_cost);
    guard->parried_since_rise = false;
    guard->rise_time = guardsmith_impl_whole_ticks(guard->values.raise_time, frame_time);
    guard->window_lost = is_quick ? guard->window_lost + guardsmith_impl_whole_ticks(penalty, frame_time) : 0.0;
    // The next rise's own tick passes before it is judged.
    guard->mash_wait = penalty > 0.0 ? guard->values.mash_reset + frame_time : 0.0;
}

static inline double guardsmith_impl_lower_time(const guardsmith_guard *guard) {
    const bool is_after_parry = guard->parried_since_rise && guard->values.has_lower_after_parry;
    return is_after_parry ? guard->values.lower_after_parry : guard->values.lower_time;
}

// A guard as it lay in memory under preset version 2.
typedef struct guardsmith_impl_saved_2 {
    double six[6];
    bool refill_while_recovering;
    double extra[5], meter, elapsed, regen_wait;
    guardsmith_state state;
    bool release_owed, broke_this_tick, broke_in_window, charged_this_tick;
} guardsmith_impl_saved_2;

// ---- The calls

// A guard that is down, with a full meter.
static inline guardsmith_guard guardsmith_new(guardsmith_values values) {
    guardsmith_guard guard;
    memset(&guard, 0, sizeof guard);
    guard.values = values;
    guard.meter = values.guard_meter;
    return guard;
}

// Takes back the `size` bytes of a guard that a game saved, with this header or an earlier one, on the same platform.
// For any other size nothing changes, and this is false.
static inline bool guardsmith_restore(guardsmith_guard *guard, const void *saved, size_t size) {
    guardsmith_impl_saved_2 old;
    if (size == sizeof *guard) memcpy(guard, saved, size);
    if (size != sizeof old) return size == sizeof *guard;
    memcpy(&old, saved, size);
    const guardsmith_values values = {
        old.six[0], old.six[1], old.six[2], old.six[3], old.six[4], old.six[5], old.refill_while_recovering,
        old.extra[0], old.extra[1], old.extra[2], old.extra[3], old.extra[4], 0.0, 0.0, 0.0, 0.5, 0.0, false};
    *guard = guardsmith_new(values);
    guard->meter = old.meter;
    guard->elapsed = old.elapsed;
    guard->regen_wait = old.regen_wait;
    guard->state = old.state;
    guard->release_owed = old.release_owed;
    guard->broke_this_tick = old.broke_this_tick;
    guard->broke_in_window = old.broke_in_window;
    guard->charged_this_tick = old.charged_this_tick;
    return true;
}

// Whether a front hit would meet the guard.
static inline bool guardsmith_is_raised(const guardsmith_guard *guard) {
    return guard->state == GUARDSMITH_PARRY || guard->state == GUARDSMITH_GUARD;
}

// Whether a hit now would fall in the raise time, and so be unguarded.
static inline bool guardsmith_is_rising(const guardsmith_guard *guard) {
    return guard->state == GUARDSMITH_PARRY && guardsmith_impl_left(guard->rise_time, guard->elapsed) > 0.0;
}

// Seconds of parry window that the present or last rise has, after the mash penalty.
static inline double guardsmith_window(const guardsmith_guard *guard) {
    return guardsmith_impl_running(guard->values.parry_window - guard->window_lost);
}

// Whether a hit from `angle` degrees off straight ahead is strictly inside an arc that wide.
static inline bool guardsmith_inside_arc(double angle, double arc) {
    const double turned = fmod(fabs(angle), 360.0);
    return arc >= 360.0 || turned < arc / 2.0 || 360.0 - turned < arc / 2.0;
}

// The level is kept between empty and full.
static inline void guardsmith_set_meter(guardsmith_guard *guard, double level) {
    guard->meter = level >= guard->values.guard_meter ? guard->values.guard_meter : guardsmith_impl_usable(level);
}

// Takes new values in mid-fight. The state and its timer are kept; the meter and a regen delay are clamped.
static inline void guardsmith_set_values(guardsmith_guard *guard, guardsmith_values values) {
    guard->values = values;
    guardsmith_set_meter(guard, guard->meter);
    if (values.regen_delay < guard->regen_wait) guard->regen_wait = guardsmith_impl_running(values.regen_delay);
    guard->charged_this_tick = guard->charged_this_tick && guard->regen_wait > 0.0;
}

// Pays for another action from the meter. If it cannot, nothing changes and this is false.
static inline bool guardsmith_spend(guardsmith_guard *guard, double amount) {
    const bool pays = amount >= 0.0 && guard->meter + GUARDSMITH_TOLERANCE >= amount;
    if (pays) guardsmith_impl_pay(guard, guardsmith_impl_usable(amount));
    return pays;
}

// A blow with no rules of its own.
static inline guardsmith_blow guardsmith_blow_of(double damage) {
    const guardsmith_blow blow = {damage, damage, -1.0, -1.0, true, false};
    return blow;
}

// As guardsmith_hit, for a hit that has rules of its own.
static inline guardsmith_result guardsmith_take_blow(guardsmith_guard *guard, guardsmith_blow blow, bool guardable) {
    const double harm = guardsmith_impl_usable(blow.damage), cost = guardsmith_impl_usable(blow.guard_damage);
    const bool is_parry = guard->state == GUARDSMITH_PARRY && blow.parryable;
    guardsmith_result result = {GUARDSMITH_IGNORED, 0.0, harm, cost};
    if (harm <= 0.0 && cost <= 0.0) return result;
    if (!guardable || !guardsmith_is_raised(guard) || guardsmith_is_rising(guard) || (blow.parry_only && !is_parry)) {
        result.outcome = GUARDSMITH_UNGUARDED;
        result.through = harm;
    } else if (is_parry) {
        guardsmith_impl_pay(guard, guard->values.parry_cost);
        guard->parried_since_rise = true;
        guard->mash_wait = 0.0;
        result.outcome = GUARDSMITH_PARRIED;
    } else if (guardsmith_spend(guard, cost)) {
        const double stun = guardsmith_impl_own(blow.block_stun, DBL_MAX, guard->values.block_stun);
        if (stun > guard->stun_left) guard->stun_left = guardsmith_impl_running(stun);
        result.outcome = GUARDSMITH_BLOCKED;
        result.through = harm * guardsmith_impl_own(blow.chip, 1.0, 1.0 - guard->values.guard_reduction);
    } else {
        guardsmith_impl_pay(guard, cost);
        guard->broke_in_window = guard->state == GUARDSMITH_PARRY;
        guard->broke_this_tick = guard->release_owed = true;
        guard->state = GUARDSMITH_BROKEN;
        guard->elapsed = guard->stun_left = 0.0;
        result.outcome = GUARDSMITH_BROKE;
        result.through = harm * (1.0 - guard->values.break_reduction);
    }
    return result;
}

// As guardsmith_hit, for a hit that costs the meter `guard_damage` to block, or cannot be parried.
static inline guardsmith_result guardsmith_take(guardsmith_guard *guard, double damage, bool guardable,
                                                double guard_damage, bool parryable) {
    guardsmith_blow blow = guardsmith_blow_of(damage);
    blow.guard_damage = guard_damage;
    blow.parryable = parryable;
    return guardsmith_take_blow(guard, blow, guardable);
}

// Lands one hit. It is `guardable` when it comes from the front and is not unblockable.
static inline guardsmith_result guardsmith_hit(guardsmith_guard *guard, double damage, bool guardable) {
    return guardsmith_take_blow(guard, guardsmith_blow_of(damage), guardable);
}

// Ends a tick of `frame_time` seconds. Returns its edges, a break by one of its hits included.
static inline guardsmith_transitions guardsmith_step(guardsmith_guard *guard, bool held, double frame_time) {
    const double seconds = guardsmith_impl_usable(frame_time);
    guardsmith_transitions taken;
    memset(&taken, 0, sizeof taken);
    if (guard->stun_left + guard->mash_wait > 0.0) {
        held = held || guard->stun_left > 0.0;
        guard->stun_left = guardsmith_impl_running(guard->stun_left - seconds);
        guard->mash_wait = guardsmith_impl_running(guard->mash_wait - seconds);
    }
    guard->release_owed = guard->release_owed && held;
    if (guard->broke_this_tick) {
        if (guard->broke_in_window) guardsmith_impl_report(&taken, GUARDSMITH_PARRY, GUARDSMITH_GUARD);
        guardsmith_impl_report(&taken, GUARDSMITH_GUARD, GUARDSMITH_BROKEN);
    } else {
        guardsmith_impl_pass_time(guard, seconds);
        if (guard->state == GUARDSMITH_OPEN && held && !guard->release_owed) {
            guardsmith_impl_rise(guard, seconds);
            guardsmith_impl_enter(guard, GUARDSMITH_PARRY, &taken);
        } else if (guardsmith_is_raised(guard) && !held) {
            guardsmith_impl_enter(guard, GUARDSMITH_LOWERING, &taken);
        }
    }
    guard->broke_this_tick = guard->broke_in_window = guard->charged_this_tick = false;
    if (guardsmith_impl_ran_out(guard, GUARDSMITH_PARRY, guard->rise_time + guardsmith_window(guard))) {
        guardsmith_impl_enter(guard, GUARDSMITH_GUARD, &taken);
    } else if (guardsmith_impl_ran_out(guard, GUARDSMITH_LOWERING, guardsmith_impl_lower_time(guard)) ||
               guardsmith_impl_ran_out(guard, GUARDSMITH_BROKEN, guard->values.break_time)) {
        guardsmith_impl_enter(guard, GUARDSMITH_OPEN, &taken);
    }
    return taken;
}

// The state as files and commands spell it.
static inline const char *guardsmith_state_name(guardsmith_state state) {
    static const char *const names[] = {"open", "parry", "guard", "lowering", "broken"};
    return names[state];
}

// The outcome as files and commands spell it.
static inline const char *guardsmith_outcome_name(guardsmith_outcome outcome) {
    static const char *const names[] = {"ignored", "unguarded", "parried", "blocked", "broke"};
    return names[outcome];
}

#endif
