// Linux calls that Swift's Glibc module leaves out: variadic ones and GNU extensions.
#include <stdbool.h>
#include <stddef.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <sys/timex.h>
#include <sys/types.h>
#include <termios.h>

/// Forbids core dumps, and keeps the user's other programs from inspecting or debugging this one.
bool fob_forbid_dumps(void);
/// Lets the user's other programs inspect this one again. Core dumps stay off.
void fob_allow_inspection(void);

/// Whether `needle` occurs in `haystack`, by memmem.
bool fob_contains(const void *haystack, size_t length, const void *needle, size_t needle_length);

/// Opens a pipe whose ends are closed on exec.
int fob_pipe(int ends[2]);

/// Opens an empty file that exists only in memory.
int fob_memory_file(void);

/// Opens a file in `folder` that has no name, and so vanishes with this process. Not every file system supports that.
int fob_unnamed_file(const char *folder);

/// Accepts a connection, as a socket that never blocks and is closed on exec.
int fob_accept(int listener);

/// The most file descriptors that one fob_receive takes.
#define FOB_FILE_LIMIT 32

/// Reads once from a socket, and takes the file descriptors that were sent with the bytes.
ssize_t fob_receive(int socket, void *buffer, size_t size, int files[FOB_FILE_LIMIT], int *file_count);

/// Whether the process at the other end of a Unix socket runs as this user.
bool fob_peer_is_this_user(int socket);

/// Whether the processor and the system can run code that was built for Haswell.
bool fob_has_avx2(void);
/// Whether the processor and the system can run code that was built for Skylake with AVX-512.
bool fob_has_avx512(void);

/// How many processors this process may use.
int fob_processor_count(void);

/// Makes the allocator hold little in reserve, for a process that is mostly idle. Call it before any thread starts.
void fob_keep_heap_small(void);

/// Gives freed memory back to the system.
void fob_release_memory(void);

/// Moves a thread off the caller's core, if it may use another. It is free to come back.
void fob_move_to_another_core(pthread_t thread);

/// Starts a program from PATH in a session of its own, with default signals and only the given standard
/// input and output (-1 for /dev/null). Returns 0 or an error number.
int fob_spawn(pid_t *child, char *const arguments[], char *const variables[], int input, int output);

/// Makes a crash that follows a failed allocation end the process with a message and status 1.
void fob_report_lack_of_memory(void);

/// If the process crashes, writes `reset` to `terminal` and sets `mode` first. A null `mode` turns that off.
void fob_restore_on_crash(int terminal, const struct termios *mode, const char *reset);
