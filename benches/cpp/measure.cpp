// Runs a command, then prints its nanoseconds, processor microseconds and peak KiB to standard
// error. A child's peak starts at its parent's, so the parent has to be as small as this.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long long now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int, char **argv) {
    long long began = now();
    pid_t child = vfork();
    if (child == 0) {
        execv(argv[1], argv + 1);
        _exit(127);
    }
    rusage usage;
    wait4(child, nullptr, 0, &usage);
    auto micros = [](timeval time) { return time.tv_sec * 1000000LL + time.tv_usec; };
    long long busy = micros(usage.ru_utime) + micros(usage.ru_stime);
    fprintf(stderr, "%lld %lld %ld\n", now() - began, busy, usage.ru_maxrss);
}
