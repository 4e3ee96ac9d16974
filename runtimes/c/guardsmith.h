// Guardsmith's guard for C99 and C++: the state machine that the editor runs.
// On each fixed tick, call guardsmith_hit for each hit and then guardsmith_step once.
// It never allocates and has no global state. Licence: MIT or Apache-2.0, at your choice.

#ifndef GUARDSMITH_H
#define GUARDSMITH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// The newest preset version whose rules this header follows.
#define GUARDSMITH_NEWEST_VERSION 2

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

// The six values, the switch, and the extra rules, which are off at 0. Times are in seconds.
typedef struct guardsmith_values {
    double parry_window, guard_reduction, guard_meter, meter_regen, break_time, lower_time;
    bool refill_while_recovering;
    double parry_cost, raise_cost, raised_regen, regen_delay, break_reduction;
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
// It holds no pointer: copy it to save it, and assign it to roll back.
typedef struct guardsmith_guard {
    guardsmith_values values;
    double meter;
    double elapsed;    // seconds in this state
    double regen_wait; // seconds of the regen delay that are still to pass
    guardsmith_state state;
    bool release_owed; // the button must be let go before the guard can rise again
    bool broke_this_tick, broke_in_window, charged_this_tick;
} guardsmith_guard;

// What became of a hit, and the damage to take off health.
typedef struct guardsmith_result {
    guardsmith_outcome outcome;
    double through;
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

static inline void guardsmith_impl_wait(guardsmith_guard *guard, double seconds) {
    guard->regen_wait = guardsmith_impl_left(seconds, 0.0) > 0.0 ? seconds : 0.0;
}

// A negative cost gives back. A positive one takes what there is, and starts the regen delay.
static inline void guardsmith_impl_pay(guardsmith_guard *guard, double cost) {
    const double level = guard->meter - cost;
    guard->meter = level <= 0.0 ? 0.0 : level < guard->values.guard_meter ? level : guard->values.guard_meter;
    if (cost > 0.0) {
        guardsmith_impl_wait(guard, guard->values.regen_delay);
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
    if (waiting && !guard->charged_this_tick) guardsmith_impl_wait(guard, guard->regen_wait - seconds);
    if (regen < 0.0 || !waiting) guardsmith_impl_pay(guard, -regen * seconds);
    guard->elapsed += seconds;
}

// ---- The calls

// A guard that is down, with a full meter.
static inline guardsmith_guard guardsmith_new(guardsmith_values values) {
    const guardsmith_guard guard = {values, values.guard_meter, 0.0, 0.0, GUARDSMITH_OPEN, false, false, false, false};
    return guard;
}

// Whether a front hit would meet the guard.
static inline bool guardsmith_is_raised(const guardsmith_guard *guard) {
    return guard->state == GUARDSMITH_PARRY || guard->state == GUARDSMITH_GUARD;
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
    guardsmith_impl_wait(guard, guard->regen_wait < values.regen_delay ? guard->regen_wait : values.regen_delay);
    guard->charged_this_tick = guard->charged_this_tick && guard->regen_wait > 0.0;
}

// Pays for another action from the meter. If it cannot, nothing changes and this is false.
static inline bool guardsmith_spend(guardsmith_guard *guard, double amount) {
    const bool pays = amount >= 0.0 && guard->meter + GUARDSMITH_TOLERANCE >= amount;
    if (pays) guardsmith_impl_pay(guard, guardsmith_impl_usable(amount));
    return pays;
}

// As guardsmith_hit, for a hit that costs the meter `guard_damage` to block, or cannot be parried.
static inline guardsmith_result guardsmith_take(guardsmith_guard *guard, double damage, bool guardable,
                                                double guard_damage, bool parryable) {
    const double harm = guardsmith_impl_usable(damage), cost = guardsmith_impl_usable(guard_damage);
    guardsmith_result result = {GUARDSMITH_IGNORED, 0.0};
    if (harm <= 0.0 && cost <= 0.0) return result;
    if (!guardable || !guardsmith_is_raised(guard)) {
        result.outcome = GUARDSMITH_UNGUARDED;
        result.through = harm;
    } else if (guard->state == GUARDSMITH_PARRY && parryable) {
        guardsmith_impl_pay(guard, guard->values.parry_cost);
        result.outcome = GUARDSMITH_PARRIED;
    } else if (guardsmith_spend(guard, cost)) {
        result.outcome = GUARDSMITH_BLOCKED;
        result.through = harm * (1.0 - guard->values.guard_reduction);
    } else {
        guardsmith_impl_pay(guard, cost);
        guard->broke_in_window = guard->state == GUARDSMITH_PARRY;
        guard->broke_this_tick = guard->release_owed = true;
        guard->state = GUARDSMITH_BROKEN;
        guard->elapsed = 0.0;
        result.outcome = GUARDSMITH_BROKE;
        result.through = harm * (1.0 - guard->values.break_reduction);
    }
    return result;
}

// Lands one hit. It is `guardable` when it comes from the front and is not unblockable.
static inline guardsmith_result guardsmith_hit(guardsmith_guard *guard, double damage, bool guardable) {
    return guardsmith_take(guard, damage, guardable, damage, true);
}

// Ends a tick of `frame_time` seconds. Returns its edges, a break by one of its hits included.
static inline guardsmith_transitions guardsmith_step(guardsmith_guard *guard, bool held, double frame_time) {
    guardsmith_transitions taken;
    memset(&taken, 0, sizeof taken);
    guard->release_owed = guard->release_owed && held;
    if (guard->broke_this_tick) {
        if (guard->broke_in_window) guardsmith_impl_report(&taken, GUARDSMITH_PARRY, GUARDSMITH_GUARD);
        guardsmith_impl_report(&taken, GUARDSMITH_GUARD, GUARDSMITH_BROKEN);
    } else {
        guardsmith_impl_pass_time(guard, guardsmith_impl_usable(frame_time));
        if (guard->state == GUARDSMITH_OPEN && held && !guard->release_owed) {
            guardsmith_impl_pay(guard, guard->values.raise_cost);
            guardsmith_impl_enter(guard, GUARDSMITH_PARRY, &taken);
        } else if (guardsmith_is_raised(guard) && !held) {
            guardsmith_impl_enter(guard, GUARDSMITH_LOWERING, &taken);
        }
    }
    guard->broke_this_tick = guard->broke_in_window = guard->charged_this_tick = false;
    if (guardsmith_impl_ran_out(guard, GUARDSMITH_PARRY, guard->values.parry_window)) {
        guardsmith_impl_enter(guard, GUARDSMITH_GUARD, &taken);
    } else if (guardsmith_impl_ran_out(guard, GUARDSMITH_LOWERING, guard->values.lower_time) ||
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
