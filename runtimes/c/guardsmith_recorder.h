// Writes the log that Guardsmith reads, for C99 and C++. Licence: MIT or Apache-2.0, at your choice.
// Say when a move begins, hits and ends, and step the guard through the recorder.

#ifndef GUARDSMITH_RECORDER_H
#define GUARDSMITH_RECORDER_H

#include <errno.h>
#include <stdio.h>
#include <time.h>

#include "guardsmith.h"

// It is off while `file` is NULL, as in one that is all zeros.
typedef struct guardsmith_recorder {
    FILE *file;
    const char *tester;
    int tick_rate;
    double seconds;
    bool was_held;
} guardsmith_recorder;

// A name stays on its line, and a spreadsheet does not take it for a formula.
static inline void guardsmith_impl_write_name(FILE *file, const char *name) {
    fputs(name[0] != '\0' && strchr("=+-@", name[0]) != NULL ? "\"'" : "\"", file);
    for (; *name != '\0'; name++) {
        if (*name == '"') fputc('"', file);
        fputc((unsigned char)*name < ' ' ? ' ' : *name, file);
    }
    fputs("\",", file);
}

// In whole thousandths, as "%f" would write the decimal comma of the game's locale.
static inline void guardsmith_impl_write_number(FILE *file, double number) {
    const double size = guardsmith_impl_usable(fabs(number));
    const long long thousandths = (long long)((size < 1e15 ? size : 1e15) * 1000.0 + 0.5);
    fprintf(file, "%s%lld", number < 0.0 && thousandths > 0 ? "-" : "", thousandths / 1000);
    if (thousandths % 1000 != 0) fprintf(file, ".%03lld", thousandths % 1000);
    fputc(',', file);
}

// `numbers` is NULL, or a hit's damage, guard damage and angle.
static inline void guardsmith_impl_write_line(const guardsmith_recorder *recorder, const char *event, const char *enemy,
                                              const char *move, const double *numbers, const char *outcome) {
    FILE *file = recorder->file;
    if (file == NULL) return;
    guardsmith_impl_write_name(file, recorder->tester);
    fprintf(file, "%lld,%s,", (long long)(recorder->seconds * recorder->tick_rate + 0.5), event);
    guardsmith_impl_write_name(file, enemy != NULL ? enemy : "");
    guardsmith_impl_write_name(file, move != NULL ? move : "");
    if (numbers == NULL) fputs(",,,", file);
    for (int n = 0; numbers != NULL && n < 3; n++) guardsmith_impl_write_number(file, numbers[n]);
    fprintf(file, "%s\n", outcome);
    fflush(file); // so that a game that is killed has lost nothing
}

// Starts a new file in `folder`, which must exist. The recorder is off if `folder` is NULL, or if it cannot be written,
// and then errno says why. Names are UTF-8, and `tester` must outlive the recorder.
static inline guardsmith_recorder guardsmith_record_in(const char *folder, const char *tester, int tick_rate) {
    guardsmith_recorder recorder = {NULL, tester != NULL && tester[0] != '\0' ? tester : "Tester", tick_rate, 0.0, false};
    char path[4096];
    if (folder == NULL) return recorder;
    for (long long sitting = (long long)time(NULL); recorder.file == NULL; sitting++) {
        errno = ENAMETOOLONG;
        if (snprintf(path, sizeof path, "%s/sitting-%lld.csv", folder, sitting) >= (int)sizeof path) return recorder;
        recorder.file = fopen(path, "wbx");
        if (recorder.file == NULL && errno != EEXIST) return recorder;
    }
    fprintf(recorder.file, "tester,tick (%dfps),event,enemy,move,damage,guardDamage,angle,outcome\n", tick_rate);
    fflush(recorder.file);
    return recorder;
}

// Closes the file, and turns the recorder off.
static inline void guardsmith_record_stop(guardsmith_recorder *recorder) {
    if (recorder->file != NULL) fclose(recorder->file);
    recorder->file = NULL;
}

// An enemy starts a move's wind-up.
static inline void guardsmith_record_begin(const guardsmith_recorder *recorder, const char *enemy, const char *move) {
    guardsmith_impl_write_line(recorder, "begin", enemy, move, NULL, "");
}

// A hit arrived from `angle` degrees off straight ahead, and the guard gave `result`.
static inline void guardsmith_record_hit(const guardsmith_recorder *recorder, const char *enemy, const char *move,
                                         guardsmith_result result, double angle) {
    const double numbers[] = {result.damage, result.guard_damage, angle};
    guardsmith_impl_write_line(recorder, "hit", enemy, move, numbers, guardsmith_outcome_name(result.outcome));
}

// A move has run to its end. Leave this out for one that is cut short.
static inline void guardsmith_record_end(const guardsmith_recorder *recorder, const char *enemy, const char *move) {
    guardsmith_impl_write_line(recorder, "end", enemy, move, NULL, "");
}

// A hit that a dodge kept from the guard.
static inline void guardsmith_record_dodged(const guardsmith_recorder *recorder, const char *enemy, const char *move) {
    guardsmith_impl_write_line(recorder, "hit", enemy, move, NULL, "dodged");
}

// The attempt is over.
static inline void guardsmith_record_finish(const guardsmith_recorder *recorder, bool won) {
    guardsmith_impl_write_line(recorder, won ? "won" : "died", "", "", NULL, "");
}

// Takes the place of guardsmith_step, and notes the button.
static inline guardsmith_transitions guardsmith_record_step(guardsmith_recorder *recorder, guardsmith_guard *guard,
                                                            bool held, double frame_time) {
    if (held != recorder->was_held) guardsmith_impl_write_line(recorder, held ? "press" : "release", "", "", NULL, "");
    recorder->was_held = held;
    recorder->seconds += guardsmith_impl_usable(frame_time);
    return guardsmith_step(guard, held, frame_time);
}

#endif
