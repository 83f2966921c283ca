#include "cli/output.h"

#include "base/files.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *name, int cause, struct error *error) {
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

static bool write_copy(struct cli *cli, const char *text, struct error *error) {
    if (!cli->copy)
        cli->copy = fopen(cli->options.output, "we");
    // A pipe or a terminal cannot be synced.
    return (cli->copy && fputs(text, cli->copy) >= 0 && fflush(cli->copy) == 0 &&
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
    (void)fputs(text, stdout);
    const bool printed = flush_stdout(error); // each gets its chance, though the other fails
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
