// Assertions, and the main function that runs each named check in a child process.
#include "harness.h"

#include <dlfcn.h>
#include <regex.h>
#include <stdarg.h>
#include <sys/prctl.h>

enum { SKIPPED = 77, SECONDS_ALLOWED = 60 };

static struct test *tests, **last_test = &tests;
static const char *current = "main";

void test_register(struct test *test) {
    *last_test = test;
    last_test = &test->next;
}

void test_fail(const char *file, int line, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dprintf(STDOUT_FILENO, "%s:%d: %s\n", basename(file), line, text);
    _exit(1);
}

void test_equal(const char *file, int line, const char *what, long long got, long long want) {
    if (got != want) test_fail(file, line, "%s is %lld, not %lld", what, got, want);
}

void test_equal_strings(const char *file, int line, const char *what, const char *got, const char *want) {
    if (got && want ? strcmp(got, want) != 0 : got != want)
        test_fail(file, line, "%s is '%s', not '%s'", what, got ? got : "(null)", want ? want : "(null)");
}

static int matches(const char *text, const char *pattern) {
    regex_t regex;
    CHECK_MSG(!regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), "bad pattern '%s'", pattern);
    int found = !regexec(&regex, text, 0, NULL, 0);
    regfree(&regex);
    return found;
}

void test_match(const char *file, int line, const char *text, const char *pattern) {
    if (!text || !matches(text, pattern)) test_fail(file, line, "no match for '%s' in '%s'", pattern, text ? text : "");
}

void skip(const char *reason) {
    dprintf(STDOUT_FILENO, "SKIP %s (%s)\n", current, reason);
    _exit(SKIPPED);
}

static char trail[4096];
static pthread_mutex_t trail_lock = PTHREAD_MUTEX_INITIALIZER;

void mark(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&trail_lock);
    size_t used = strlen(trail);
    CHECK_MSG(used < sizeof trail - 2, "the trail is full: %.200s", trail);
    if (used) trail[used++] = ' ';
    vsnprintf(trail + used, sizeof trail - used, format, arguments);
    pthread_mutex_unlock(&trail_lock);
    va_end(arguments);
}

const char *take_trail(void) {
    static char taken[sizeof trail];
    pthread_mutex_lock(&trail_lock);
    strcpy(taken, trail);
    trail[0] = '\0';
    pthread_mutex_unlock(&trail_lock);
    return taken;
}

void *load_plugin(const char *name) {
    char path[256];
    snprintf(path, sizeof path, "./%s.so", name);
    void *handle = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    CHECK_MSG(handle, "%s", dlerror());
    return handle;
}

struct child in_child(void (*body)(void)) {
    struct child child = {0, ""};
    FILE *said = tmpfile();
    CHECK(said);
    fflush(NULL);
    pid_t pid = fork();
    CHECK(pid >= 0);
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        alarm(scaled(SECONDS_ALLOWED) * setting("TEST_SLOW", 1) + setting("TEST_RACE_MS", 0) / 1000);
        dup2(fileno(said), STDERR_FILENO);
        fclose(said);
        body();
        exit(0);
    }
    CHECK(waitpid(pid, &child.status, 0) == pid);
    CHECK(pread(fileno(said), child.said, sizeof child.said - 1, 0) >= 0);
    fclose(said);
    char *emulator_note = strstr(child.said, "qemu: uncaught target signal");
    if (emulator_note) *emulator_note = '\0';
    return child;
}

// Gives 0 for a pass, 1 for a failure, or SKIPPED.
static int run_test(const struct test *test) {
    struct child child = in_child(test->body);
    int signal = WIFSIGNALED(child.status) ? WTERMSIG(child.status) : 0;
    int status = signal ? 0 : WEXITSTATUS(child.status);
    if (status == SKIPPED) return SKIPPED;
    int ended_rightly = signal == test->signal && status == 0;
    if (ended_rightly && matches(child.said, test->says ? test->says : "^$")) {
        printf("PASS %s\n", test->name);
        return 0;
    }
    printf("FAIL %s: ", test->name);
    if (ended_rightly) printf("stderr should match '%s'\n", test->says ? test->says : "^$");
    else if (signal) printf("%s\n", signal == SIGALRM ? "timed out" : strsignal(signal));
    else printf("exit status %d%s\n", status, test->signal ? ", not a signal" : "");
    printf("%.1500s", child.said);
    return 1;
}

// `program NAME` runs one check in place, for a debugger or a `run:` line.
__attribute__((weak)) int main(int argc, char **argv) {
    int passed = 0, failed = 0;
    for (const struct test *test = tests; test; test = test->next) {
        current = test->name;
        if (argc == 1) {
            int result = run_test(test);
            passed += result == 0;
            failed += result == 1;
        } else if (!strcmp(argv[1], test->name)) {
            test->body();
            return 0;
        }
    }
    CHECK_MSG(tests && argc == 1, "no such check");
    return failed ? 1 : passed ? 0 : SKIPPED;
}
