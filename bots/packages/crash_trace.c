// Linked into every C and C++ bot, so that its log says where it crashed. It is in both languages.
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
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
static uintptr_t stack_top;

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

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0) return;
}

// Whether the fault was just past the stack's end. A function's own arrays may reach far past it.
static int is_stack_overflow(uintptr_t address) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || address >= stack_top) return 0;
    uint64_t depth = stack_top - address;
    return depth + (1 << 20) > limit.rlim_cur && depth < limit.rlim_cur + (1ull << 32);
}

static void explain(int number, siginfo_t *details, void *context) {
    int printed = 0, was_refused = errno == EACCES;
    fflush(stdout);  // or the last of what it printed is lost
    void *state = backtrace_create_state(NULL, 0, ignore, NULL);
    if (state) backtrace_full(state, 0, print_frame, ignore, &printed);
    if (number == SIGSEGV && is_stack_overflow((uintptr_t)details->si_addr)) say("Stack overflow\n");
    else if (was_refused) say("The last call that failed said: Permission denied\n");
    raise(number);
}

// This runs before the bot's own code, which may put its own handlers in the place of these.
__attribute__((constructor(101))) static void watch_for_crashes(void) {
    stack_top = (uintptr_t)__builtin_frame_address(0);
    static stack_t stack;
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);

    static struct sigaction action;
    action.sa_sigaction = explain;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    const int fatal[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
}
