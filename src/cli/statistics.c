#include "cli/statistics.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 32, MOST_SLOW_NAMED = 4 };

// A rank is slow if it did under half as much as its like. Units differ in cost, so that is judged
// only where it should have done so many that chance cannot explain it.
enum { FEWEST_UNITS_TO_JUDGE = 40 };

// A line of the table: one rank, or the ranks of a host.
struct table_line {
    int rank; // the first of them
    int ranks;
    struct rank_statistics sum;
};

// The share of a rank's threads' time that went into the units that it returned.
static double busy_share(const struct run_statistics *run, const struct rank_statistics *rank) {
    return fmin(1, rank->core_seconds / fmax(1e-9, rank->threads * run->ending.seconds));
}

static double efficiency(const struct run_statistics *run) {
    const struct ending *const ending = &run->ending;
    return ending->threads
               ? fmin(1, ending->useful_core_seconds / (ending->threads * ending->seconds))
               : (double)NAN;
}

void describe_statistics_in_json(const struct run_statistics *run, struct json *json) {
    json_open_array(json, "by_rank");
    for (int rank = 0; rank < run->rank_count; rank++) {
        const struct rank_statistics *const done = &run->ranks[rank];
        if (!done->threads)
            continue;
        struct json element = {0};
        json_integer(&element, "rank", (uint64_t)rank);
        json_text(&element, "host", done->host.text);
        json_text(&element, "kernel", done->kernel.text);
        json_integer(&element, "threads", (uint64_t)done->threads);
        json_integer(&element, "units", done->units);
        json_real(&element, "core_seconds", done->core_seconds);
        json_real(&element, "busy", busy_share(run, done));
        json_element(json, &element);
    }
    json_close_array(json);
    json_real(json, "efficiency", efficiency(run));
}

static double units_per_thread(const struct table_line *row) {
    return (double)row->sum.units / row->sum.threads;
}

static int by_pace(const void *first, const void *second) {
    const struct table_line *const a = first, *const b = second;
    if (units_per_thread(a) != units_per_thread(b))
        return units_per_thread(a) < units_per_thread(b) ? -1 : 1;
    return a->rank - b->rank;
}

static int by_kernel_and_pace(const void *a, const void *b) {
    const int order = strcmp(((const struct table_line *)a)->sum.kernel.text,
                             ((const struct table_line *)b)->sum.kernel.text);
    return order ? order : by_pace(a, b);
}

static int by_host(const void *a, const void *b) {
    return strverscmp(((const struct table_line *)a)->sum.host.text,
                      ((const struct table_line *)b)->sum.host.text);
}

// Gives a row for each rank that joined the run, and returns their number.
static size_t list_ranks(const struct run_statistics *run, struct table_line *rows) {
    size_t count = 0;
    for (int rank = 0; rank < run->rank_count; rank++)
        if (run->ranks[rank].threads)
            rows[count++] = (struct table_line){rank, 1, run->ranks[rank]};
    return count;
}

static void add_row(struct table_line *sum, const struct table_line *part) {
    if (strcmp(sum->sum.kernel.text, part->sum.kernel.text) != 0)
        sum->sum.kernel = (struct short_text){"several"};
    sum->ranks += part->ranks;
    sum->sum.threads += part->sum.threads;
    sum->sum.units += part->sum.units;
    sum->sum.core_seconds += part->sum.core_seconds;
}

static size_t group_by_host(struct table_line *rows, size_t count) {
    qsort(rows, count, sizeof *rows, by_host);
    size_t hosts = 0;
    for (size_t i = 0; i < count; i++)
        if (hosts && by_host(&rows[hosts - 1], &rows[i]) == 0)
            add_row(&rows[hosts - 1], &rows[i]);
        else
            rows[hosts++] = rows[i];
    return hosts;
}

// Keeps the slowest hosts, and adds up the rest in the last row.
static size_t keep_slowest(struct table_line *rows, size_t count) {
    qsort(rows, count, sizeof *rows, by_pace);
    struct table_line *const rest = &rows[MOST_ROWS - 1];
    for (size_t i = MOST_ROWS; i < count; i++)
        add_row(rest, &rows[i]);
    rest->sum.host = (struct short_text){0};
    APPEND(rest->sum.host.text, "(%zu faster hosts)", count - (MOST_ROWS - 1));
    return MOST_ROWS;
}

static void write_table(FILE *stream, const struct run_statistics *run, struct table_line *rows) {
    size_t count = list_ranks(run, rows);
    const bool grouped = count > MOST_ROWS;
    count = grouped ? group_by_host(rows, count) : count;
    count = count > MOST_ROWS ? keep_slowest(rows, count) : count;
    double units = 0;
    int host_width = (int)strlen("host"), kernel_width = (int)strlen("kernel");
    for (size_t i = 0; i < count; i++) {
        units += (double)rows[i].sum.units;
        host_width = (int)fmax(host_width, (double)strlen(rows[i].sum.host.text));
        kernel_width = (int)fmax(kernel_width, (double)strlen(rows[i].sum.kernel.text));
    }
    (void)fprintf(
        stream,
        "%5s  %-*s  %-*s  threads    units   share       cpu s  units/cpu s    busy     idle s\n",
        grouped ? "ranks" : "rank", host_width, "host", kernel_width, "kernel");
    for (size_t i = 0; i < count; i++) {
        const struct rank_statistics *const sum = &rows[i].sum;
        const double busy = busy_share(run, sum);
        (void)fprintf(
            stream, "%5d  %-*s  %-*s  %7d  %7" PRIu64 "  %5.1f%%  %10.2f  %11.4g  %5.1f%%  %9.2f\n",
            grouped ? rows[i].ranks : rows[i].rank, host_width, sum->host.text, kernel_width,
            sum->kernel.text, sum->threads, sum->units, 100 * (double)sum->units / fmax(1, units),
            sum->core_seconds, (double)sum->units / fmax(1e-6, sum->core_seconds), 100 * busy,
            (1 - busy) * run->ending.seconds);
    }
}

// Holds each rank against the median of those with the same kernel.
static void name_slow_ranks(FILE *stream, const struct run_statistics *run,
                            struct table_line *rows) {
    const size_t count = list_ranks(run, rows);
    qsort(rows, count, sizeof *rows, by_kernel_and_pace);
    int slow = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(rows[end].sum.kernel.text, rows[first].sum.kernel.text) == 0)
            end++;
        const struct table_line *const median = &rows[(first + end) / 2];
        for (const struct table_line *row = &rows[first]; row < median; row++) {
            const double pace = units_per_thread(row) / units_per_thread(median);
            if (units_per_thread(median) * row->sum.threads < FEWEST_UNITS_TO_JUDGE ||
                pace >= 0.5 || slow++ >= MOST_SLOW_NAMED)
                continue;
            const bool idle = busy_share(run, &row->sum) < 0.75 * busy_share(run, &median->sum);
            (void)fprintf(
                stream, "slow: rank %d on %s did %.0f%% of what others with its kernel did; %s\n",
                row->rank, row->sum.host.text, 100 * pace,
                idle ? "it shared its core, or was stalled or retired" : "its CPU was slower");
        }
    }
    if (slow > MOST_SLOW_NAMED)
        (void)fprintf(stream, "slow: and %d more ranks\n", slow - MOST_SLOW_NAMED);
}

bool write_statistics(FILE *stream, const struct run_statistics *run) {
    const struct ending *const ending = &run->ending;
    if (!ending->threads)
        return true;
    struct table_line *const rows = calloc((size_t)run->rank_count, sizeof *rows);
    if (!rows)
        return false;
    write_table(stream, run, rows);
    name_slow_ranks(stream, run, rows);
    free(rows);
    if (ending->ranks < run->rank_count)
        (void)fprintf(stream, "absent: %d of the %d ranks never joined\n",
                      run->rank_count - ending->ranks, run->rank_count);
    (void)fprintf(stream, "efficiency %.1f%%: %.2f useful CPU seconds in %.2f s on %d thread%s\n",
                  100 * efficiency(run), ending->useful_core_seconds, ending->seconds,
                  ending->threads, ending->threads == 1 ? "" : "s");
    return true;
}
