#include "cli/output.h"

#include "base/clock.h"
#include "base/files.h"
#include "run/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WAIT_MILLISECONDS = 50 };

static bool cannot_write(const char *name, int cause, struct error *error) {
    if (cause == EINTR && stop_signal())
        return FAIL(error, EXIT_UNFINISHED, "stopped by %s while waiting to write %s",
                    stop_signal_name(stop_signal()), name);
    return FAIL(error, EXIT_IO, "cannot write %s: %s", name, strerror(cause));
}

static bool is_gzip(const char *path) {
    FILE *const file = fopen(path, "re");
    if (!file)
        return false;
    unsigned char magic[2] = {0};
    const bool gzip =
        fread(magic, sizeof magic, 1, file) == 1 && magic[0] == 0x1F && magic[1] == 0x8B;
    (void)fclose(file);
    return gzip;
}

bool check_output(const struct cli *cli, const char *checkpoint, struct error *error) {
    const char *const path = cli->options.output;
    if (!path)
        return true;
    struct stat status;
    const int absent = stat(path, &status) == 0 ? 0 : errno;
    if ((checkpoint && same_file(path, checkpoint)) ||
        (!absent && S_ISREG(status.st_mode) && is_gzip(path)))
        return FAIL(error, EXIT_USAGE,
                    "-o %s would overwrite a checkpoint or other gzip file with the result", path);
    if (absent ? absent != ENOENT : S_ISDIR(status.st_mode))
        return cannot_write(path, absent ? absent : EISDIR, error);
    return access(absent ? folder_of(follow_links(path).text).text : path, W_OK) == 0 ||
           cannot_write(path, errno, error);
}

bool flush_stdout(struct error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || cannot_write("to stdout", errno, error);
}

bool flush_stream(struct error *error) {
    struct pollfd reader = {.fd = STDOUT_FILENO};
    return flush_stdout(error) || (poll(&reader, 1, 0) > 0 && FAIL_SILENTLY(error, EXIT_DONE));
}

// Signals restart a blocked call, so a reader that never comes would outlast them. This waits in
// short spells instead, and gives up with EINTR once a stop has been asked for.
static bool write_patiently(int fd, const char *text) {
    for (size_t left = strlen(text); left;) {
        struct pollfd ready = {.fd = fd, .events = POLLOUT};
        if (poll(&ready, 1, WAIT_MILLISECONDS) <= 0) {
            errno = EINTR;
            if (stop_signal())
                return false;
            continue;
        }
        const ssize_t written = write(fd, text, left < PIPE_BUF ? left : PIPE_BUF);
        if (written < 0 && errno != EINTR && errno != EAGAIN)
            return false;
        text += written > 0 ? written : 0;
        left -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

// A named pipe cannot be opened so until it has a reader.
static FILE *open_patiently(const char *path) {
    for (struct stat status;; sleep_seconds(WAIT_MILLISECONDS / 1e3)) {
        const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0666);
        if (fd >= 0)
            return fdopen(fd, "w");
        if (errno != ENXIO || stat(path, &status) != 0 || !S_ISFIFO(status.st_mode))
            return NULL;
        errno = EINTR;
        if (stop_signal())
            return NULL;
    }
}

static bool write_copy(struct cli *cli, const char *text, struct error *error) {
    if (!cli->copy)
        cli->copy = open_patiently(cli->options.output);
    // A pipe or a terminal cannot be synced.
    return (cli->copy && write_patiently(fileno(cli->copy), text) &&
            (fsync(fileno(cli->copy)) == 0 || errno == EINVAL)) ||
           cannot_write(cli->options.output, errno, error);
}

bool emit(struct cli *cli, struct error *error, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return FAIL_MEMORY(error);
    // Each gets its chance, though the other fails.
    const bool printed = flush_stdout(error) && (write_patiently(STDOUT_FILENO, text) ||
                                                 cannot_write("to stdout", errno, error));
    const bool copied = !cli->options.output || write_copy(cli, text, error);
    free(text);
    return printed && copied;
}

bool emit_json(struct cli *cli, struct json *json, struct error *error) {
    char *const text = json_finish(json);
    const bool ok = text ? emit(cli, error, "%s\n", text) : FAIL_MEMORY(error);
    free(text);
    return ok;
}

bool withdraw_output(const struct cli *cli, struct error *error) {
    const char *const path = cli->options.output;
    // Only a regular file can be cut, and only that can hold an old result.
    return !path || cli->copy || truncate(path, 0) == 0 || errno == ENOENT || errno == EINVAL ||
           cannot_write(path, errno, error);
}

bool close_output(struct cli *cli, struct error *error) {
    FILE *const copy = cli->copy;
    cli->copy = NULL;
    return !copy || fclose(copy) == 0 || cannot_write(cli->options.output, errno, error);
}

void append_shell_word(char *command, size_t size, const char *word) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    const char *const quote = *word && !word[strspn(word, harmless)] ? "" : "'";
    append_text(command, size, "%s%s", *command ? " " : "", quote);
    for (; *word; word++)
        append_text(command, size, *word == '\'' ? "'\\''" : "%c", *word);
    append_text(command, size, "%s", quote);
}
