// Replays a file from `guardsmith vectors`, as C or as C++. To test a guard of your own, put it in place of ours.
// cc -I.. replay.c -lm -o replay && ./replay VECTORS.json
//
// With -include hero.guard.h -DPRESET=guardsmith_preset_hero it takes the values from that export instead.

#include "guardsmith.h"
#include "json.h"

#define WITHIN 0.001
#define NEWEST_VERSION 3

// Unreal's frame time is a 32-bit float, and must give the same ticks: one guard for each width.
enum { GUARDS = 2 };

typedef struct replay {
    json_text name;
    guardsmith_guard guards[GUARDS];
    double frame_times[GUARDS], through[GUARDS], front_arc;
    long tick;
} replay;

static void expect_text(const replay *at, const char *what, const char *actual, const char *expected) {
    if (strcmp(actual, expected) == 0) return;
    printf("FAIL %s, tick %ld: %s is %s, expected %s\n", at->name.is, at->tick, what, actual, expected);
    exit(1);
}

static void expect_number(const replay *at, const char *what, double actual, double expected) {
    if (fabs(actual - expected) <= WITHIN) return;
    printf("FAIL %s, tick %ld: %s is %f, expected %f\n", at->name.is, at->tick, what, actual, expected);
    exit(1);
}

static void spell_edge(json_text *edges, const char *from, const char *to) {
    const size_t length = strlen(edges->is);
    if (snprintf(edges->is + length, sizeof edges->is - length, "%.9s>%.9s;", from, to) < 0) json_fail();
}

static void read_preset(FILE *in, replay *at) {
    guardsmith_values values;
    double rate = 60.0;
    json_text key;
    memset(&values, 0, sizeof values);
    values.mash_reset = 0.5;
    while (json_member(in, &key)) {
        if (json_is(key, "lowerAfterParry")) values.has_lower_after_parry = true;
        if (json_is(key, "tickRate")) rate = json_number(in);
        else if (json_is(key, "parryWindow")) values.parry_window = json_number(in);
        else if (json_is(key, "guardReduction")) values.guard_reduction = json_number(in);
        else if (json_is(key, "guardMeter")) values.guard_meter = json_number(in);
        else if (json_is(key, "meterRegen")) values.meter_regen = json_number(in);
        else if (json_is(key, "breakTime")) values.break_time = json_number(in);
        else if (json_is(key, "lowerTime")) values.lower_time = json_number(in);
        else if (json_is(key, "refillWhileRecovering")) values.refill_while_recovering = json_bool(in);
        else if (json_is(key, "parryCost")) values.parry_cost = json_number(in);
        else if (json_is(key, "raiseCost")) values.raise_cost = json_number(in);
        else if (json_is(key, "raisedRegen")) values.raised_regen = json_number(in);
        else if (json_is(key, "regenDelay")) values.regen_delay = json_number(in);
        else if (json_is(key, "breakReduction")) values.break_reduction = json_number(in);
        else if (json_is(key, "raiseTime")) values.raise_time = json_number(in);
        else if (json_is(key, "lowerAfterParry")) values.lower_after_parry = json_number(in);
        else if (json_is(key, "mashPenalty")) values.mash_penalty = json_number(in);
        else if (json_is(key, "mashReset")) values.mash_reset = json_number(in);
        else if (json_is(key, "blockStun")) values.block_stun = json_number(in);
        else json_skip(in);
    }
#ifdef PRESET
    values = PRESET.values;
    rate = PRESET.tick_rate;
#endif
    at->guards[0] = at->guards[1] = guardsmith_new(values);
    at->frame_times[0] = 1.0 / rate;
    at->frame_times[1] = (double)(float)(1.0 / rate);
}

static void replay_hit(FILE *in, replay *at) {
    guardsmith_blow blow = guardsmith_blow_of(0.0);
    double angle = 0.0;
    bool has_guard_damage = false, unblockable = false;
    json_text key, outcome = {{0}}, expected_guardable = {{0}};
    while (json_member(in, &key)) {
        has_guard_damage = has_guard_damage || json_is(key, "guardDamage");
        if (json_is(key, "damage")) blow.damage = json_number(in);
        else if (json_is(key, "guardDamage")) blow.guard_damage = json_number(in);
        else if (json_is(key, "parryable")) blow.parryable = json_bool(in);
        else if (json_is(key, "parryOnly")) blow.parry_only = json_bool(in);
        else if (json_is(key, "chip")) blow.chip = json_number(in);
        else if (json_is(key, "blockStun")) blow.block_stun = json_number(in);
        else if (json_is(key, "angle")) angle = json_number(in);
        else if (json_is(key, "unblockable")) unblockable = json_bool(in);
        else if (json_is(key, "guardable")) expected_guardable = json_scalar(in);
        else if (json_is(key, "outcome")) outcome = json_scalar(in);
        else json_skip(in);
    }
    if (!has_guard_damage) blow.guard_damage = blow.damage;
    const bool guardable = !unblockable && guardsmith_inside_arc(angle, at->front_arc);
    expect_text(at, "guardable", guardable ? "true" : "false", expected_guardable.is);
    for (int n = 0; n < GUARDS; n++) {
        const guardsmith_result hit = guardsmith_take_blow(&at->guards[n], blow, guardable);
        expect_text(at, "outcome", guardsmith_outcome_name(hit.outcome), outcome.is);
        at->through[n] += hit.through;
    }
}

static void read_edge(FILE *in, json_text *edges) {
    json_text key, from = {{0}}, to = {{0}};
    while (json_member(in, &key)) *(json_is(key, "from") ? &from : &to) = json_scalar(in);
    spell_edge(edges, from.is, to.is);
}

static void replay_tick(FILE *in, replay *at) {
    bool held = false;
    double through = 0.0, meter = 0.0;
    json_text key, state = {{0}}, expected_edges = {{0}};
    memset(at->through, 0, sizeof at->through);
    while (json_member(in, &key)) {
        if (json_is(key, "held")) held = json_bool(in);
        else if (json_is(key, "through")) through = json_number(in);
        else if (json_is(key, "state")) state = json_scalar(in);
        else if (json_is(key, "meter")) meter = json_number(in);
        else if (json_is(key, "hits")) while (json_item(in)) replay_hit(in, at);
        else if (json_is(key, "transitions")) while (json_item(in)) read_edge(in, &expected_edges);
        else json_skip(in);
    }
    for (int n = 0; n < GUARDS; n++) {
        const guardsmith_transitions taken = guardsmith_step(&at->guards[n], held, at->frame_times[n]);
        json_text edges = {{0}};
        for (const guardsmith_transition *edge = taken.edges; edge < taken.edges + taken.count; edge++) {
            spell_edge(&edges, guardsmith_state_name(edge->from), guardsmith_state_name(edge->to));
        }
        expect_number(at, "through", at->through[n], through);
        expect_text(at, "state", guardsmith_state_name(at->guards[n].state), state.is);
        expect_number(at, "meter", at->guards[n].meter, meter);
        expect_text(at, "transitions", edges.is, expected_edges.is);
    }
}

// Returns its count of ticks. The keys must come in the order that Guardsmith writes them.
static long replay_case(FILE *in) {
    replay at;
    json_text key;
    memset(&at, 0, sizeof at);
    while (json_member(in, &key)) {
        if (json_is(key, "startMeter")) {
            const double level = json_number(in);
            for (int n = 0; n < GUARDS; n++) guardsmith_set_meter(&at.guards[n], level);
        } else if (json_is(key, "name")) at.name = json_scalar(in);
        else if (json_is(key, "preset")) read_preset(in, &at);
        else if (json_is(key, "frontArc")) at.front_arc = json_number(in);
        else if (json_is(key, "ticks")) for (; json_item(in); at.tick++) replay_tick(in, &at);
        else json_skip(in);
    }
    return at.tick;
}

static void check_version(double version) {
    if (version >= 1 && version <= NEWEST_VERSION) return;
    printf("FAIL version is %g, but this replayer reads up to %d\n", version, NEWEST_VERSION);
    exit(1);
}

int main(int count, char **arguments) {
    FILE *in = count == 2 ? fopen(arguments[1], "rb") : NULL;
    long cases = 0, ticks = 0;
    json_text key;
    if (in == NULL) {
        puts("FAIL name a readable file from `guardsmith vectors`");
        return 1;
    }
    while (json_member(in, &key)) {
        if (json_is(key, "version")) check_version(json_number(in));
        else if (json_is(key, "cases")) for (; json_item(in); cases++) ticks += replay_case(in);
        else json_skip(in);
    }
    fclose(in);
    if (ticks == 0) {
        puts("FAIL the file has no ticks");
        return 1;
    }
    printf("PASS %ld cases, %ld ticks\n", cases, ticks);
    return 0;
}
