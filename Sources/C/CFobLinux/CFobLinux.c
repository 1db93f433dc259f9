#define _GNU_SOURCE
#include "CFobLinux.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

bool fob_forbid_dumps(void) {
    struct rlimit none = {0, 0};
    return setrlimit(RLIMIT_CORE, &none) == 0 && prctl(PR_SET_DUMPABLE, 0) == 0;
}

void fob_allow_inspection(void) { prctl(PR_SET_DUMPABLE, 1); }

bool fob_contains(const void *haystack, size_t length, const void *needle, size_t needle_length) {
    return needle_length == 0 || (length > 0 && memmem(haystack, length, needle, needle_length));
}

int fob_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

int fob_memory_file(void) { return memfd_create("fob", MFD_CLOEXEC); }

int fob_unnamed_file(const char *folder) { return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600); }

int fob_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK); }

ssize_t fob_receive(int socket, void *buffer, size_t size, int files[FOB_FILE_LIMIT], int *file_count) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(FOB_FILE_LIMIT * sizeof(int))];
    struct iovec part = {buffer, size};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    ssize_t count = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    struct cmsghdr *header = count < 0 ? NULL : CMSG_FIRSTHDR(&message);
    *file_count = header && header->cmsg_type == SCM_RIGHTS ? (header->cmsg_len - CMSG_LEN(0)) / sizeof(int) : 0;
    if (*file_count > 0) memcpy(files, CMSG_DATA(header), *file_count * sizeof(int));
    return count;
}

bool fob_peer_is_this_user(int socket) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
#else
#define HAS(feature) false
#endif

bool fob_has_avx2(void) { return HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma"); }

bool fob_has_avx512(void) {
    return fob_has_avx2() && HAS("avx512f") && HAS("avx512vl") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512cd");
}

int fob_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
}

void fob_keep_heap_small(void) {
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
}

void fob_release_memory(void) { malloc_trim(0); }

static void redirect(posix_spawn_file_actions_t *actions, int source, int target) {
    if (source < 0) posix_spawn_file_actions_addopen(actions, target, "/dev/null", O_RDWR, 0);
    else posix_spawn_file_actions_adddup2(actions, source, target);
}

void fob_move_to_another_core(pthread_t thread) {
    cpu_set_t allowed;
    int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(current, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) != 0) return;
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

int fob_spawn(pid_t *child, char *const arguments[], char *const variables[], int input, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, input, STDIN_FILENO);
    redirect(&actions, output, STDOUT_FILENO);
    redirect(&actions, -1, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    int error = posix_spawnp(child, arguments[0], &actions, &attributes, arguments, variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// The crash handler is in C, because a signal handler must not enter the Swift runtime.
static struct { bool is_set; int terminal; struct termios mode; char reset[64]; } saved;

static void handle_crash(int number) {
    // Swift cannot throw when an allocation fails. It traps, and leaves the cause in errno.
    bool lacks_memory = errno == ENOMEM;
    if (saved.is_set) {
        (void)!write(saved.terminal, saved.reset, strlen(saved.reset));
        tcsetattr(saved.terminal, TCSANOW, &saved.mode);
    }
    if (lacks_memory) {
        static const char message[] =
            "fob: Out of memory. The vault is whole. Free some memory, then check whether your change was saved.\n";
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void handle_crashes(void) {
    const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) signal(crashes[i], handle_crash);
}

void fob_report_lack_of_memory(void) { handle_crashes(); }

void fob_restore_on_crash(int terminal, const struct termios *mode, const char *reset) {
    saved.is_set = mode != NULL;
    if (!mode) return;
    saved.terminal = terminal;
    saved.mode = *mode;
    snprintf(saved.reset, sizeof saved.reset, "%s", reset);
    handle_crashes();
}
