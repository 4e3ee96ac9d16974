// Drives the manual's Unreal component through the stand-in. Its preset has a window of 0.2 s at 60 Hz.

#include "../expect.h"
#include "GuardComponent.h"

static void the_window_is_the_same_at_any_frame_rate() {
    for (const int rate : {20, 30, 60, 90, 144, 240}) {
        UGuardComponent guard;
        guard.bHeld = true;
        int frames = 0;
        for (; guard.OnStateChanged.Sent.size() < 2; frames++) {
            guard.TickComponent(1.0f / static_cast<float>(rate), LEVELTICK_All, nullptr);
        }
        // The window closes with the 13th tick, on the frame that holds it.
        EXPECT(frames >= 13.0 * rate / 60 - 0.001 && frames <= 13.0 * rate / 60 + 1);
        EXPECT(strcmp(guard.OnStateChanged.Sent[1].Text, "guard") == 0);
    }
}

static void it_guards_where_its_owner_looks() {
    UGuardComponent guard;
    guard.bHeld = true;
    guard.Owner.Location = {10, 10, 0};
    guard.Owner.Turn.Yaw = 170;
    guard.TickComponent(0.25f, LEVELTICK_All, nullptr);
    EXPECT_NEAR(guard.TakeHit(20, FVector{5, 9, 3}, 20), 2.0f);
    EXPECT_NEAR(guard.TakeHit(20, FVector{15, 10, 0}, 20), 20.0f);
}

// In Blueprints, a pin that is left alone has its parameter's default.
static void a_hit_with_only_its_damage_costs_that_to_block() {
    UGuardComponent guard;
    guard.bHeld = true;
    guard.TickComponent(0.25f, LEVELTICK_All, nullptr);
    const FVector ahead = {1, 0, 0};
    EXPECT_NEAR(guard.TakeHit(20, ahead, -1, true, false, true), 20.0f);
    EXPECT_NEAR(guard.TakeHit(20, ahead, 0, true, false, false, 0.5f), 10.0f);
    EXPECT_NEAR(guard.TakeHit(60, ahead), 6.0f);
    EXPECT_NEAR(guard.TakeHit(60, ahead), 45.0f);
}

static void a_hit_from_a_delay_or_a_timer_lands_before_the_frames_step() {
    UGuardComponent guard;
    guard.bHeld = true;
    float through = 0;
    RunFrame(guard, 0.02f, [&] { through = guard.TakeHit(20, FVector{1, 0, 0}); });
    EXPECT_NEAR(through, 20.0f);
    EXPECT(guard.OnStateChanged.Sent.size() == 1);
}

int main() {
    a_hit_with_only_its_damage_costs_that_to_block();
    a_hit_from_a_delay_or_a_timer_lands_before_the_frames_step();
    the_window_is_the_same_at_any_frame_rate();
    it_guards_where_its_owner_looks();
    printf("PASS %d checks\n", expectations);
}
