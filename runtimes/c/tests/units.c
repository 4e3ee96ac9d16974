// What vectors do not reach, with several exported presets and the manual's C in one program.

#include "expect.h"
#include "heavy.guard.h"
#include "hero.guard.h"
#include "2 odd-é.guard.h"

#include "hero.c"
#include "playtest_log.c"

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

static void the_manuals_log_is_written(void) {
    const char *path = getenv("PLAYTEST_LOG");
    FILE *file = path ? fopen(path, "w") : NULL;
    EXPECT(file != NULL);
    struct playtest test = playtest_start(file, "Tester 1");
    for (int tick = 0; tick < 3600; tick++) {
        if (tick % 120 == 30) playtest_hit(&test, "Slash, high");
        playtest_step(&test, tick % 120 >= 21 && tick % 120 < 40);
    }
    fclose(file);
}

int main(void) {
    presets_hold_what_was_exported();
    new_values_keep_the_timer_and_clamp_the_meter();
    spending_is_all_or_nothing_and_starts_the_delay();
    nonsense_is_harmless();
    the_edge_of_the_tolerance_counts();
    the_arc_is_strict_and_wraps();
    the_manuals_hero_works();
    the_manuals_log_is_written();
    printf("PASS %d checks\n", expectations);
    return 0;
}
