// A small reader of JSON, which the caller steps through in the order of the text:
//
//     for (json_open(json, '['); json_has_more(json, ']');) total += json_number(json);
//
// After an error every loop ends and every value is empty, so check `error` once, at the end.
#ifndef CRAPETTE_JSON_H
#define CRAPETTE_JSON_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char *next;         // the text that is left. Strings are decoded in place, which changes it.
    const char *error;  // the first thing that was wrong, or NULL
} Json;

void json_fail(Json *json, const char *error);

// Step into an array or an object.
void json_open(Json *json, char opening);
// Step to its next item. If there is none, step out of it and return false.
bool json_has_more(Json *json, char closing);

const char *json_key(Json *json);
const char *json_string(Json *json);
double json_number(Json *json);
bool json_bool(Json *json);
// If the next value is null, step past it and return true.
bool json_skip_null(Json *json);
// Step past a value of any type.
void json_skip(Json *json);

#ifdef __cplusplus
}
#endif
#endif
