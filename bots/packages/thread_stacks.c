// Linked into every C and C++ bot. It is in both languages.
// A thread's stack would be as large as the main one, and a few would use up all that may be mapped.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <pthread.h>

__attribute__((constructor(101))) static void keep_thread_stacks_usual(void) {
    pthread_attr_t usual;
    pthread_attr_init(&usual);
    pthread_attr_setstacksize(&usual, 8 << 20);
    pthread_setattr_default_np(&usual);
}
