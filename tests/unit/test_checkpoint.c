// Whatever happens to a checkpoint's bytes, every record that is read from it is one that was
// saved.
#include "checkpoint/writer.h"
#include "method/registry.h"
#include "support.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { UNITS = 64, PER_SAVE = 8, SAVES = UNITS / PER_SAVE, ROOM = 1 << 14 };

struct saved {
    unsigned char bytes[ROOM];
    size_t size, header_end, save_ends[SAVES];
};

static u128 tally_of(uint32_t unit) { return (u128)scramble(unit) << 50 | unit; }

static void make_checkpoint(struct saved *saved, int n) {
    char path[] = "checkpoint-XXXXXX";
    const int fd = mkstemp(path);
    ck_assert(fd >= 0 && close(fd) == 0);
    const struct problem problem = usual_problem(n, SUPERQUEEN);
    struct checkpoint checkpoint;
    struct error error;
    ck_assert(checkpoint_open(&checkpoint, path, NULL, &error));
    checkpoint.plan = make_plan(&problem, newest_scheme(method_named("halves"), VARIANT_FIRST));
    ck_assert(checkpoint_save(&checkpoint, &error));
    saved->header_end = (size_t)checkpoint.size;
    for (uint32_t unit = 0; unit < UNITS; unit++) {
        const struct record record = {unit, 1234567, {tally_of(unit) + (unsigned)(n - 12)}};
        ck_assert(checkpoint_add_record(&checkpoint, &record, &error));
        if (unit % PER_SAVE == PER_SAVE - 1)
            ck_assert(checkpoint_save(&checkpoint, &error));
        saved->save_ends[unit / PER_SAVE] = (size_t)checkpoint.size;
    }
    saved->size = (size_t)pread(checkpoint.fd, saved->bytes, ROOM, 0);
    ck_assert(checkpoint_close(&checkpoint, &error) && unlink(path) == 0);
}

// The number of units read, or -1 if the file is refused.
static int read_back(const unsigned char *bytes, size_t size, bool *damaged) {
    const int fd = memfd_create("checkpoint", 0);
    ck_assert(fd >= 0 && write(fd, bytes, size) == (ssize_t)size);
    struct contents contents;
    struct error error;
    const bool loaded = load_checkpoint(fd, "file", &contents, &error);
    close(fd);
    if (!loaded) {
        ck_assert_int_eq(error.code, EXIT_USAGE);
        return -1;
    }
    u128 expected = 0;
    for (uint32_t unit = 0; unit < UNITS; unit++)
        expected += ledger_has(&contents.ledger, unit) ? tally_of(unit) : 0;
    ASSERT_COUNT(contents.ledger.totals.sum[0], expected);
    *damaged = contents.damage.torn_tail || contents.damage.stretches;
    ledger_destroy(&contents.ledger);
    return (int)contents.ledger.totals.units_done;
}

START_TEST(a_cut_loses_only_the_torn_save) {
    struct saved saved;
    make_checkpoint(&saved, 12);
    for (size_t size = 0; size <= saved.size; size++) {
        int saves = 0;
        while (saves < SAVES && saved.save_ends[saves] <= size)
            saves++;
        bool damaged = false;
        const int units = read_back(saved.bytes, size, &damaged);
        ck_assert_int_eq(units, size < saved.header_end ? -1 : saves * PER_SAVE);
        if (units >= 0)
            ck_assert(damaged == (size != (saves ? saved.save_ends[saves - 1] : saved.header_end)));
    }
}
END_TEST

START_TEST(a_flipped_bit_loses_at_most_one_save) {
    struct saved saved;
    make_checkpoint(&saved, 12);
    for (size_t bit = 0; bit < 8 * saved.size; bit++) {
        saved.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        bool damaged = false;
        const int units = read_back(saved.bytes, saved.size, &damaged);
        // Some bits of a gzip header, such as its date, mean nothing.
        ck_assert(
            units == UNITS ||
            (bit / 8 < saved.header_end ? units == -1 : units == UNITS - PER_SAVE && damaged));
        saved.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
}
END_TEST

// Stretches are zeroed, filled with noise, or replaced by another part of this or another file.
START_TEST(spliced_files_give_only_saved_records) {
    struct saved saved, foreign;
    make_checkpoint(&saved, 12);
    make_checkpoint(&foreign, 13);
    struct random random = random_stream(0);
    for (int trial = 0; trial < 2000; trial++) {
        struct saved spoilt = saved;
        const int body = (int)(saved.size - saved.header_end), kind = trial % 4;
        const size_t at = saved.header_end + (size_t)random_below(&random, body);
        const size_t length = (size_t)random_below(&random, 800);
        const size_t from = (size_t)random_below(&random, body);
        for (size_t i = 0; i < length && from + i < foreign.size && from + i < saved.size; i++)
            spoilt.bytes[at + i] = kind == 0   ? 0
                                   : kind == 1 ? (unsigned char)random_bits(&random)
                                               : (kind == 2 ? &saved : &foreign)->bytes[from + i];
        bool damaged;
        ck_assert_int_ge(read_back(spoilt.bytes, saved.size, &damaged), UNITS - 5 * PER_SAVE);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_cut_loses_only_the_torn_save);
    tcase_add_test(tests, a_flipped_bit_loses_at_most_one_save);
    tcase_add_test(tests, spliced_files_give_only_saved_records);
}
