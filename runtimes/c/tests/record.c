// Records the fight that every runtime's tests record, and is killed.

#include <signal.h>
#include <stdlib.h>

#include "guardsmith_recorder.h"
#include "shinobi.guard.h"

int main(void) {
    const char *enemy = "=Knight", *move = "\xC3\x89p\xC3\xA9" "e,\n\"high\"";
    guardsmith_guard guard = guardsmith_new(guardsmith_preset_shinobi.values);
    guardsmith_recorder recorder = guardsmith_record_in(getenv("PLAYTESTS"), "Tester 1", 60);
    for (int tick = 0; tick < 480; tick++) {
        const int round = tick / 120, time = tick % 120;
        if (time == 6) guardsmith_record_begin(&recorder, enemy, move);
        if (time == 30 && round == 3) guardsmith_record_dodged(&recorder, enemy, move);
        if (time == 30 && round < 3) {
            guardsmith_record_hit(&recorder, enemy, move, guardsmith_take(&guard, 22.125, true, 10, true), -12.375);
        }
        if (time == 54) guardsmith_record_end(&recorder, enemy, move);
        guardsmith_record_step(&recorder, &guard, time >= 10 + 9 * round && time < 40, 1.0 / 60);
    }
    guardsmith_record_finish(&recorder, true);
    return raise(SIGKILL);
}
