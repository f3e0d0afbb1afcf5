#include "json.h"

#include <stdlib.h>
#include <string.h>

void json_fail(Json *json, const char *error) {
    if (!json->error) json->error = error;
    json->next += strlen(json->next);
}

// The next character that isn't white space.
static char peek(Json *json) {
    while (*json->next && strchr(" \t\r\n", *json->next)) json->next++;
    return *json->next;
}

static bool accept(Json *json, char mark) {
    if (peek(json) != mark) return false;
    json->next++;
    return true;
}

static bool accept_word(Json *json, const char *word) {
    if (peek(json) != *word || strncmp(json->next, word, strlen(word)) != 0) return false;
    json->next += strlen(word);
    return true;
}

void json_open(Json *json, char opening) {
    if (!accept(json, opening))
        json_fail(json, opening == '[' ? "expected a list" : "expected an object");
}

bool json_has_more(Json *json, char closing) {
    if (accept(json, closing)) return false;
    accept(json, ',');
    if (!peek(json)) json_fail(json, "it ends too soon");
    return !json->error;
}

// ---- Strings ----

static unsigned long read_four_hex_digits(Json *json) {
    char digits[5] = "";
    if (strspn(json->next, "0123456789abcdefABCDEF") < 4) {
        json_fail(json, "expected four hexadecimal digits");
        return '?';
    }
    memcpy(digits, json->next, 4);
    json->next += 4;
    return strtoul(digits, NULL, 16);
}

// Read what follows a backslash, and return the code point that it stands for.
static unsigned long read_escape(Json *json) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    char letter = *json->next;
    if (!letter || (letter != 'u' && !strchr(letters, letter))) {
        json_fail(json, "a string has an unknown escape");
        return '?';
    }
    json->next++;
    if (letter != 'u') return meanings[strchr(letters, letter) - letters];

    unsigned long code = read_four_hex_digits(json);
    if (code >> 10 == 0xD800 >> 10 && strncmp(json->next, "\\u", 2) == 0) {  // a surrogate pair
        json->next += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (read_four_hex_digits(json) & 0x3FF));
    }
    return code;
}

static char *write_utf8(char *out, unsigned long code) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return out;
}

const char *json_string(Json *json) {
    if (!accept(json, '"')) json_fail(json, "expected a string");
    char *start = json->next, *out = start;
    while (*json->next && *json->next != '"') {
        char character = *json->next++;
        if (character == '\\') {
            out = write_utf8(out, read_escape(json));
        } else {
            *out++ = character;
        }
    }
    if (!accept(json, '"')) json_fail(json, "it ends too soon");
    if (json->error) return "";
    *out = '\0';
    return start;
}

const char *json_key(Json *json) {
    const char *key = json_string(json);
    if (!accept(json, ':')) json_fail(json, "expected a colon");
    return key;
}

// ---- Other values ----

double json_number(Json *json) {
    char *start = json->next;
    double number = strtod(start, &json->next);
    if (json->next == start) json_fail(json, "expected a number");
    return number;
}

bool json_bool(Json *json) {
    if (accept_word(json, "true")) return true;
    if (!accept_word(json, "false")) json_fail(json, "expected true or false");
    return false;
}

bool json_skip_null(Json *json) { return accept_word(json, "null"); }

// It counts brackets instead of recursing, so that no depth can overflow the stack.
void json_skip(Json *json) {
    int depth = 0;
    do {
        char mark = peek(json);
        if (mark == '[' || mark == '{') {
            depth++;
            json->next++;
        } else if (depth && mark && strchr("]},:", mark)) {
            depth -= mark == ']' || mark == '}';
            json->next++;
        } else if (mark == '"') {
            json_string(json);
        } else if (mark == 't' || mark == 'f') {
            json_bool(json);
        } else if (!json_skip_null(json)) {
            json_number(json);
        }
    } while (depth && !json->error);
}
