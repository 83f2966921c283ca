#include "cli/squares.h"

#include "formation/read/reader.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 64 << 20, SQUARES_ECHOED = 5 };

static const char *option_of(const struct squares *squares) {
    return squares->blocked ? "--blocked" : "--given";
}

static bool is_file(const struct squares *squares) {
    return squares->value && squares->value[0] == '@';
}

static bool load_file(FILE *file, struct squares *squares, struct error *error) {
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, file));) {
        if (squares->file.size + size > LARGEST_FILE)
            return FAIL(error, EXIT_USAGE, "%s: a file of squares may be 64 MiB at most",
                        option_of(squares));
        if (!bytes_append(&squares->file, block, size))
            return FAIL_MEMORY(error);
    }
    return !ferror(file) ||
           FAIL(error, errno == EISDIR ? EXIT_USAGE : EXIT_IO, "%s: cannot read %s: %s",
                option_of(squares), squares->value + 1, strerror(errno));
}

bool load_squares(struct squares *squares, struct error *error) {
    if (!is_file(squares))
        return true;
    FILE *const file = fopen(squares->value + 1, "re");
    if (!file)
        return FAIL(error, errno == ENOENT ? EXIT_USAGE : EXIT_IO, "%s: cannot open %s: %s",
                    option_of(squares), squares->value + 1, strerror(errno));
    const bool loaded = load_file(file, squares, error);
    (void)fclose(file);
    return loaded;
}

static bool read_value(struct squares *squares, struct source source, struct error *error) {
    source.blocked = squares->blocked;
    source.numbering = squares->numbering;
    source.declared = &squares->declared;
    source.visit = keep_formation;
    source.context = &squares->first;
    source.typed = squares->value;
    if (!is_file(squares))
        return read_formations(source, error);
    source.name = squares->value + 1;
    source.file = fmemopen(squares->file.buffer.data, squares->file.size, "r");
    if (!source.file)
        return FAIL_MEMORY(error);
    const bool read = read_formations(source, error);
    (void)fclose(source.file);
    return read;
}

int size_declared_by(struct squares *squares) {
    struct square_set unused = {0};
    struct error ignored;
    if (is_file(squares))
        read_value(squares, (struct source){.marks = &unused}, &ignored);
    return squares->declared;
}

bool read_squares(struct squares *squares, struct range range, struct square_set *set,
                  const struct reporter *reporter, struct error *error) {
    struct error cause;
    const struct source source = {.size = range.first, .marks = set, .reporter = reporter};
    if (squares->value && !read_value(squares, source, &cause))
        return FAIL(error, cause.code, "%s: %s%s", option_of(squares), cause.message,
                    !is_file(squares) && access(squares->value, F_OK) == 0
                        ? "; a file is written @FILE"
                        : "");
    return !squares->declared || range.last == range.first ||
           FAIL(error, EXIT_USAGE, "%s: %s says that the size is %d, and N goes on to %d",
                option_of(squares), squares->value + 1, squares->declared, range.last);
}

void echo_squares(const struct squares *squares, int count, const struct reporter *reporter) {
    const struct formation *const first = &squares->first;
    if (!squares->value)
        return;
    char text[512] = "";
    APPEND(text, "%s: %d square%s", option_of(squares), count, count == 1 ? "" : "s");
    if (squares->declared)
        APPEND(text, " of the %dx%d board", first->n, first->n);
    for (int i = 0; i < first->pieces && i <= SQUARES_ECHOED; i++)
        APPEND(text, "%s %s", i ? "" : ":",
               i < SQUARES_ECHOED ? name_square(first->notation, first->squares[i]).text : "...");
    APPEND(text, "; %s, numbered from %d",
           first->notation == NOTATION_CHESS ? "chess squares" : "(row,column)",
           first->notation != NOTATION_FROM_0);
    if (is_file(squares) && !squares->numbering && first->notation == NOTATION_FROM_0)
        APPEND(text, " since %s has a 0 in it", excerpt(squares->value + 1).text);
    report(reporter, REMARK, "%s", text);
}
