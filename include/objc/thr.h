/* GCC's threads, mutexes and conditions, on top of pthreads. New code should use
   pthreads itself. A function that returns int gives -1 on failure. */
#ifndef OBJC_THR_H
#define OBJC_THR_H

#include "objc-types.h"

#define OBJC_THREAD_INTERACTIVE_PRIORITY 2
#define OBJC_THREAD_BACKGROUND_PRIORITY 1
#define OBJC_THREAD_LOW_PRIORITY 0

/* A pthread_t. */
typedef void *objc_thread_t;

/* A recursive mutex. Its owner may read the first two fields. */
struct objc_mutex {
    volatile objc_thread_t owner;
    volatile int depth;
    void *backend;
};
typedef struct objc_mutex *objc_mutex_t;

struct objc_condition {
    void *backend;
};
typedef struct objc_condition *objc_condition_t;

/** A new mutex, unlocked. */
OBJC_EXPORT objc_mutex_t objc_mutex_allocate(void);

/** Waits for the mutex, then frees it. Returns the depth at which it was held. */
OBJC_EXPORT int objc_mutex_deallocate(objc_mutex_t mutex);

/** Waits for the mutex. Returns how many times this thread now holds it. */
OBJC_EXPORT int objc_mutex_lock(objc_mutex_t mutex);

/** As objc_mutex_lock, but fails if another thread holds the mutex. */
OBJC_EXPORT int objc_mutex_trylock(objc_mutex_t mutex);

/** Undoes one lock, and returns how many remain. Fails unless this thread holds it. */
OBJC_EXPORT int objc_mutex_unlock(objc_mutex_t mutex);

/** A new condition. */
OBJC_EXPORT objc_condition_t objc_condition_allocate(void);

/** Wakes the condition's waiters, and frees it. Returns 0. */
OBJC_EXPORT int objc_condition_deallocate(objc_condition_t condition);

/** Unlocks the mutex, waits to be woken, locks it again and returns 0. Fails unless
    this thread holds the mutex exactly once. It may wake for no reason. */
OBJC_EXPORT int objc_condition_wait(objc_condition_t condition, objc_mutex_t mutex);

/** Wakes one waiter. Returns 0. */
OBJC_EXPORT int objc_condition_signal(objc_condition_t condition);

/** Wakes all waiters. Returns 0. */
OBJC_EXPORT int objc_condition_broadcast(objc_condition_t condition);

/** Sends sel, with the argument, to the object on a new detached thread. Neither
    is retained. Returns the thread, or NULL if none could start. */
OBJC_EXPORT objc_thread_t objc_thread_detach(SEL sel, id object, id argument);

/** The calling thread. */
OBJC_EXPORT objc_thread_t objc_thread_id(void);

/** Lets other threads run. */
OBJC_EXPORT void objc_thread_yield(void);

/** Ends the calling thread, with &__objc_thread_exit_status as its result. */
OBJC_EXPORT int objc_thread_exit(void);

/** The variable whose address objc_thread_exit gives to pthread_join. */
OBJC_EXPORT int __objc_thread_exit_status;

/** Sets this thread's priority, as nearly as its scheduling policy allows. Returns 0. */
OBJC_EXPORT int objc_thread_set_priority(int priority);

/** This thread's priority within its scheduling policy. */
OBJC_EXPORT int objc_thread_get_priority(void);

/** Stores one pointer for this thread. Returns 0. */
OBJC_EXPORT int objc_thread_set_data(void *value);

/** The pointer that this thread stored; at first NULL. */
OBJC_EXPORT void *objc_thread_get_data(void);

/** Declares a thread that was started some other way. The program then counts as
    multi-threaded, and the callback is not called. */
OBJC_EXPORT void objc_thread_add(void);

/** Does nothing: the runtime notices by itself when a thread ends. */
OBJC_EXPORT void objc_thread_remove(void);

typedef void (*objc_thread_callback)(void);

/** Sets what the first thread from objc_thread_detach calls, before its message.
    Returns the previous callback. */
OBJC_EXPORT objc_thread_callback objc_set_thread_callback(objc_thread_callback callback);

/** Returns 0: threads need no set-up. */
OBJC_EXPORT int __objc_init_thread_system(void);

#endif
