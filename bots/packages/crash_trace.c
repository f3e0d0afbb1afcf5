// Linked into every C and C++ bot, so that its log says where it crashed. It is in both languages.
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MOST_FRAMES 12

// GCC's libbacktrace. Its header isn't included, since a bot may have a backtrace.h of its own.
#ifdef __cplusplus
extern "C" {
#endif
typedef void on_error(void *data, const char *message, int number);
typedef int on_frame(void *data, uintptr_t at, const char *file, int line, const char *function);
void *backtrace_create_state(const char *program, int threaded, on_error *, void *data);
int backtrace_full(void *state, int skip, on_frame *, on_error *, void *data);
#ifdef __cplusplus
}
#endif

extern char __executable_start[], __etext[];  // from the linker
static char spare_stack[512 * 1024];  // the crash may be that the bot's own is full

static void ignore(void *data, const char *message, int number) {}

// The heap may be what is broken, so nothing here allocates.
static int print_frame(void *data, uintptr_t at, const char *file, int line, const char *function) {
    // Not a library's frames, nor those of the system's headers and of this file.
    if (at < (uintptr_t)__executable_start || at >= (uintptr_t)__etext) return 0;
    if (!file || file[0] == '/') return 0;
    while (strncmp(file, "./", 2) == 0) file += 2;
    int *printed = (int *)data;
    int is_named = function && strncmp(function, "_Z", 2) != 0;  // as opposed to mangled
    char text[512];
    int size = snprintf(text, sizeof text, "%s %.240s:%d%s%.200s\n",
                        *printed ? "  called from" : "\nFatal error at", file, line,
                        is_named ? " in " : "", is_named ? function : "");
    return write(STDERR_FILENO, text, size) < 0 || ++*printed == MOST_FRAMES;
}

static void explain(int number) {
    int printed = 0;
    fflush(stdout);  // or the last of what it printed is lost
    void *state = backtrace_create_state(NULL, 0, ignore, NULL);
    if (state) backtrace_full(state, 0, print_frame, ignore, &printed);
    raise(number);
}

// This runs before the bot's own code, which may put its own handlers in the place of these.
__attribute__((constructor(101))) static void watch_for_crashes(void) {
    static stack_t stack;
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);

    static struct sigaction action;
    action.sa_handler = explain;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}
