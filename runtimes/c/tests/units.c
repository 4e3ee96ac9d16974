// What vectors do not reach, with several exported presets and the manual's C in one program.

#include <stddef.h>

#include "expect.h"
#include "guardsmith_recorder.h"
#include "heavy.guard.h"
#include "hero.guard.h"
#include "shinobi.guard.h"
#include "2 odd-é.guard.h"

#include "hero.c"

static int run(guardsmith_guard *guard, bool held, int ticks, double frame_time) {
    int edges = 0;
    for (int tick = 0; tick < ticks; tick++) edges += guardsmith_step(guard, held, frame_time).count;
    return edges;
}

static void presets_hold_what_was_exported(void) {
    const guardsmith_preset *heavy = &guardsmith_preset_heavy, *duellist = &guardsmith_preset_hero;
    EXPECT(strcmp(heavy->name, "Heavy") == 0 && heavy->tick_rate == 50 && duellist->tick_rate == 60);
    EXPECT(!heavy->has_front_arc && !heavy->has_parry_stun && duellist->has_front_arc && duellist->has_parry_stun);
    EXPECT_NEAR(heavy->front_arc, 180.0);
    EXPECT_NEAR(heavy->parry_stun, 0.0);
    EXPECT_NEAR(duellist->front_arc, 120.0);
    EXPECT_NEAR(duellist->parry_stun, 0.75);
    EXPECT(strcmp(guardsmith_preset_2_odd_u00e9.name, "\"; */ ?\?/\n#error %s \xC3\xA9" "1 \\") == 0);
}

static void new_values_keep_the_timer_and_clamp_the_meter(void) {
    guardsmith_values values = guardsmith_preset_heavy.values;
    guardsmith_guard guard = guardsmith_new(values);
    run(&guard, true, 4, 0.02);
    values.parry_window = 0.12;
    values.guard_meter = 25.0;
    guardsmith_set_values(&guard, values);
    EXPECT(run(&guard, true, 2, 0.02) == 0);
    EXPECT(run(&guard, true, 1, 0.02) == 1);
    EXPECT_NEAR(guard.meter, 25.0);
}

static void spending_is_all_or_nothing_and_starts_the_delay(void) {
    guardsmith_guard guard = guardsmith_new(guardsmith_preset_hero.values);
    EXPECT(!guardsmith_spend(&guard, 80.000011) && !guardsmith_spend(&guard, -1.0));
    EXPECT(!guardsmith_spend(&guard, (double)NAN) && guardsmith_spend(&guard, 0.0));
    EXPECT_NEAR(guard.regen_wait, 0.0);
    EXPECT(guardsmith_spend(&guard, 80.000009));
    guardsmith_guard copy = guard;
    run(&guard, false, 32, 1.0 / 60);
    EXPECT_NEAR(guard.meter, 0.4);
    guardsmith_set_values(&copy, guardsmith_preset_heavy.values);
    run(&copy, false, 1, 0.02);
    EXPECT_NEAR(copy.meter, 0.25);
}

static void nonsense_is_harmless(void) {
    const double nonsense[] = {-1.0, (double)NAN, (double)INFINITY};
    for (int n = 0; n < 3; n++) {
        guardsmith_guard guard = guardsmith_new(guardsmith_preset_heavy.values);
        guardsmith_set_meter(&guard, 10.0);
        EXPECT(run(&guard, true, 2, nonsense[n]) == 1);
        EXPECT_NEAR(guard.meter, 10.0);
        EXPECT(guardsmith_hit(&guard, nonsense[n], false).outcome == GUARDSMITH_IGNORED);
        guardsmith_set_meter(&guard, nonsense[n]);
        EXPECT_NEAR(guard.meter, n == 2 ? 90.0 : 0.0);
    }
}

static void the_edge_of_the_tolerance_counts(void) {
    for (int ticks = 1; ticks <= 60; ticks++) {
        guardsmith_values values = guardsmith_preset_heavy.values;
        values.parry_window = ticks / 60.0 + 0.00001;
        guardsmith_guard guard = guardsmith_new(values);
        EXPECT(run(&guard, true, ticks, 1.0 / 60) == 1);
        EXPECT(run(&guard, true, 1, 1.0 / 60) == 1);
    }
}

static void the_arc_is_strict_and_wraps(void) {
    const double inside[] = {0, 89.9, -89.9, 271, 360, -725}, outside[] = {90, -90, 180, 270, 450, (double)NAN};
    for (int n = 0; n < 6; n++) {
        EXPECT(guardsmith_inside_arc(inside[n], 180) && !guardsmith_inside_arc(outside[n], 180));
    }
    EXPECT(guardsmith_inside_arc(180, 360));
}

static void the_manuals_hero_works(void) {
    struct hero player = hero_new();
    for (int tick = 0; tick < 20; tick++) hero_tick(&player, true);
    hero_struck(&player, 20, 59);
    hero_struck(&player, 20, 61);
    EXPECT_NEAR(player.health, 78.0);
    EXPECT(strcmp(player.animation, "guard") == 0);
}

static void equal_guards_have_equal_bytes(void) {
    guardsmith_guard guards[2];
    for (int n = 0; n < 2; n++) {
        // Padding would keep what lay here before.
        memset(&guards[n], 255 * n, sizeof guards[n]);
        guardsmith_guard *guard = &guards[n];
        guardsmith_values *values = &guard->values;
        values->parry_window = values->guard_reduction = values->guard_meter = values->meter_regen = 1.0;
        values->break_time = values->lower_time = values->parry_cost = values->raise_cost = 1.0;
        values->raised_regen = values->regen_delay = values->break_reduction = values->raise_time = 1.0;
        values->lower_after_parry = values->mash_penalty = values->mash_reset = values->block_stun = 1.0;
        values->refill_while_recovering = values->has_lower_after_parry = true;
        *guard = guardsmith_new(*values);
        run(guard, true, 10, 0.02);
    }
    EXPECT(memcmp(&guards[0], &guards[1], sizeof guards[0]) == 0);
    EXPECT(offsetof(guardsmith_guard, unused) + sizeof guards[0].unused == sizeof guards[0]);
}

// Its header wrote these bytes on x86-64, between a break in the window and its step.
static void a_guard_that_version_2_saved_is_restored(void) {
    unsigned char bytes[sizeof(guardsmith_guard)];
    const char *path = getenv("SAVED_GUARD");
    FILE *file = path ? fopen(path, "rb") : NULL;
    EXPECT(file != NULL);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    guardsmith_guard expected = guardsmith_new(guardsmith_preset_hero.values);
    run(&expected, true, 3, 1.0 / 60);
    guardsmith_take(&expected, 99, true, 99, false);

    guardsmith_guard guard = guardsmith_new(guardsmith_preset_shinobi.values), copy = guard;
    EXPECT(!guardsmith_restore(&guard, bytes, size - 1) && memcmp(&guard, &copy, sizeof guard) == 0);
    EXPECT(guardsmith_restore(&guard, bytes, size) && memcmp(&guard, &expected, sizeof guard) == 0);
    EXPECT(guardsmith_restore(&guard, &copy, sizeof copy) && memcmp(&guard, &copy, sizeof guard) == 0);
}

static void a_recorder_that_is_off_still_steps_the_guard(void) {
    for (int n = 0; n < 2; n++) {
        guardsmith_guard guard = guardsmith_new(guardsmith_preset_shinobi.values);
        guardsmith_recorder recorder = guardsmith_record_in(n == 0 ? NULL : "no such folder", "A", 60);
        guardsmith_record_begin(&recorder, "Knight", "Slash");
        EXPECT(recorder.file == NULL && guardsmith_record_step(&recorder, &guard, true, 0.02).count == 1);
        EXPECT(guardsmith_is_rising(&guard));
        guardsmith_record_stop(&recorder);
    }
}

int main(void) {
    presets_hold_what_was_exported();
    new_values_keep_the_timer_and_clamp_the_meter();
    spending_is_all_or_nothing_and_starts_the_delay();
    nonsense_is_harmless();
    the_edge_of_the_tolerance_counts();
    the_arc_is_strict_and_wraps();
    the_manuals_hero_works();
    equal_guards_have_equal_bytes();
    a_guard_that_version_2_saved_is_restored();
    a_recorder_that_is_off_still_steps_the_guard();
    printf("PASS %d checks\n", expectations);
    return 0;
}
