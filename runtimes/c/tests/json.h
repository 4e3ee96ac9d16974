// Just enough JSON to read vectors from a stream, value by value. Any fault ends the program.

#ifndef REPLAY_JSON_H
#define REPLAY_JSON_H

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Longer text is cut short, and escapes are kept as they are written.
typedef struct json_text {
    char is[96];
} json_text;

static void json_fail(void) {
    puts("FAIL the file is not vectors");
    exit(1);
}

static int json_peek(FILE *in) {
    int next = getc(in);
    while (isspace(next)) next = getc(in);
    return ungetc(next, in);
}

static bool json_take(FILE *in, int mark) { return json_peek(in) == mark && getc(in) == mark; }

// A string without its quotes, or a number, true, false or null as it is spelt.
static json_text json_scalar(FILE *in) {
    json_text text = {{0}};
    const bool quoted = json_take(in, '"');
    bool escaped = false;
    for (size_t length = 0;; length++) {
        const int next = getc(in);
        if (next == EOF) json_fail();
        if (quoted && next == '"' && !escaped) return text;
        if (!quoted && !isalnum(next) && next != '+' && next != '-' && next != '.') {
            if (length == 0) json_fail();
            ungetc(next, in);
            return text;
        }
        escaped = next == '\\' && !escaped;
        if (length + 1 < sizeof text.is) text.is[length] = (char)next;
    }
}

static bool json_is(json_text text, const char *word) { return strcmp(text.is, word) == 0; }

static bool json_bool(FILE *in) { return json_is(json_scalar(in), "true"); }

// null is NaN.
static double json_number(FILE *in) {
    const json_text text = json_scalar(in);
    return strtod(json_is(text, "null") ? "nan" : text.is, NULL);
}

// Moves to a list's next item, if it has one.
static bool json_item(FILE *in) {
    if (json_take(in, ']')) return false;
    if (!json_take(in, '[') && !json_take(in, ',')) json_fail();
    return !json_take(in, ']');
}

// Moves to the value of an object's next key, if it has one.
static bool json_member(FILE *in, json_text *key) {
    if (json_take(in, '}')) return false;
    if (!json_take(in, '{') && !json_take(in, ',')) json_fail();
    if (json_take(in, '}')) return false;
    *key = json_scalar(in);
    if (!json_take(in, ':')) json_fail();
    return true;
}

static void json_skip(FILE *in) {
    json_text key;
    if (json_peek(in) == '{') {
        while (json_member(in, &key)) json_skip(in);
    } else if (json_peek(in) == '[') {
        while (json_item(in)) json_skip(in);
    } else {
        json_scalar(in);
    }
}

#endif
