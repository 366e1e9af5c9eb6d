// The least that any runtime in a shared library could do for an operation.
#ifndef BENCH_LIMIT_H
#define BENCH_LIMIT_H

struct limit_object {
    long (*method)(struct limit_object *);
    long count;
};

// One indirect jump.
long limit_send(struct limit_object *object);
// One locked instruction; returns the previous count.
long limit_add(struct limit_object *object, long amount);

#endif
