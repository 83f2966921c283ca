// Whatever happens to a checkpoint's bytes, every record that is read from it is one that was
// saved.
#include "checkpoint/contents.h"
#include "checkpoint/journal.h"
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
    const struct plan plan =
        make_plan(&problem, current_scheme(method_named("halves"), &problem, VARIANT_FIRST));
    const struct witness witnesses[] = {{"host=a", .number = 0}, {"host=b", .number = 1}};
    struct checkpoint checkpoint = {0};
    struct error error;
    bool in_use;
    ck_assert(store_open(&checkpoint.store, path, NULL, &in_use, &error) &&
              checkpoint_begin(&checkpoint, &plan, false, &error));
    ck_assert(checkpoint_save(&checkpoint, SAVE_LAST, &error));
    saved->header_end = (size_t)checkpoint.store.stored;
    for (uint32_t unit = 0; unit < UNITS; unit++) {
        const struct file_entry entry = {
            ENTRY_RECORD, .record = {unit, 1234567, {tally_of(unit) + (unsigned)(n - 12)}}};
        ck_assert(checkpoint_add(&checkpoint, &entry, &witnesses[unit % 2], &error));
        if (unit % PER_SAVE == PER_SAVE - 1)
            ck_assert(checkpoint_save(&checkpoint, SAVE_LAST, &error));
        saved->save_ends[unit / PER_SAVE] = (size_t)checkpoint.store.stored;
    }
    saved->size = (size_t)pread(checkpoint.store.fd, saved->bytes, ROOM, 0);
    ck_assert(checkpoint_close(&checkpoint, &error) && unlink(path) == 0);
}

static void note_warning(void *warned, enum urgency urgency, const char *text) {
    *(bool *)warned |= urgency == WARNING && *text;
}

// False if the file is refused.
static bool load_bytes(const void *bytes, size_t size, struct contents *contents) {
    const int fd = memfd_create("checkpoint", 0);
    ck_assert(fd >= 0 && write(fd, bytes, size) == (ssize_t)size);
    char path[32] = "";
    APPEND(path, "/proc/self/fd/%d", fd);
    struct error error;
    const bool loaded = add_file(contents, path, NULL, &error);
    close(fd);
    ck_assert(loaded || error.code == EXIT_USAGE);
    return loaded;
}

// The number of units read, or -1 if the file is refused.
static int read_back(const unsigned char *bytes, size_t size, bool *damaged) {
    *damaged = false;
    struct contents contents = {.reporter = &(struct reporter){damaged, note_warning, NULL}};
    if (!load_bytes(bytes, size, &contents))
        return -1;
    u128 expected = 0;
    bool witnessed = true;
    for (uint32_t unit = 0; unit < UNITS; unit++) {
        const struct standing standing = standing_of(&contents.ledger, unit);
        expected += standing.done ? tally_of(unit) : 0;
        witnessed &= !standing.done || standing.first->witness->host.text[0] == "ab"[unit % 2];
    }
    const struct totals totals = ledger_totals(&contents.ledger);
    ck_assert(witnessed && !totals.units_confirmed && !totals.units_disputed);
    ASSERT_COUNT(totals.sum[0], expected);
    contents_destroy(&contents);
    return (int)totals.units_done;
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

// Text that passes its CRC, which flipping a file's bits never gives. It bites hardest under the
// sanitizers. SQMPI_FUZZ_ROUNDS makes it longer.
START_TEST(edited_checkpoints_load_within_bounds_or_are_refused) {
    static const char seed[] =
        "sqmpi-checkpoint 2\nproblem n=12 pieces=12 piece=queen board=plain question=count "
        "blocked=3,0,80\nplan method=backtrack version=1 units=64 width=1 divisor=1\n"
        "run isa=avx2 workers=2 shard=1/2\nby host=a kernel=plain\nunit 0 24 0.000010\n"
        "unit 63 36 1.000000\nstrike 63 12345\ndistrust host=b\nunit 63 37 1.000000\n";
    static const char letters[] = "0123456789999 ,.=/\n\n\xFF";
    const char *const asked = getenv("SQMPI_FUZZ_ROUNDS");
    const long rounds = asked ? strtol(asked, NULL, 10) : 2000;
    struct random random = random_stream(1);
    long loaded = 0;
    for (long round = 0; round < rounds; round++) {
        char text[2 * sizeof seed];
        size_t length = (size_t)(stpcpy(text, seed) - text);
        for (int edits = random_below(&random, 3); edits >= 0; edits--) {
            const size_t at = (size_t)random_below(&random, (int)length);
            const size_t added = (size_t)(random_below(&random, 8) ? 1 : 45) * (size_t)(round % 2);
            memmove(text + at + added, text + at + 1, length - at - 1);
            memset(text + at, letters[random_below(&random, sizeof letters)], added);
            length += added - 1;
        }
        struct bytes file = {0};
        ck_assert(journal_append(&file, text, length));
        struct contents contents = {0};
        if (load_bytes(file.buffer.data, file.size, &contents)) {
            ck_assert_uint_le(ledger_totals(&contents.ledger).units_done, 3);
            loaded++;
        }
        contents_destroy(&contents);
        buffer_free(&file.buffer);
    }
    ck_assert(loaded > rounds / 5 && loaded < rounds);
}
END_TEST

START_TEST(a_file_that_changes_during_start_up_is_not_said_to_be_in_use) {
    struct saved saved;
    make_checkpoint(&saved, 12);
    char path[] = "checkpoint-XXXXXX";
    const int fd = mkstemp(path);
    ck_assert(fd >= 0 && write(fd, saved.bytes, saved.size) == (ssize_t)saved.size);
    struct checkpoint checkpoint = {0};
    struct contents contents = {0};
    struct error error;
    bool in_use;
    ck_assert(store_open(&checkpoint.store, path, NULL, &in_use, &error) &&
              load_own_file(&contents, &checkpoint, &error));
    ck_assert(write(fd, "more", 4) == 4);
    ck_assert(!checkpoint_save(&checkpoint, SAVE_OR_YIELD, &error) && error.code == EXIT_USAGE);
    ck_assert_ptr_nonnull(strstr(error.message, "was changed by another job or program"));
    ck_assert(lseek(fd, 0, SEEK_END) == (off_t)saved.size + 4);
    contents_destroy(&contents);
    ck_assert(checkpoint_close(&checkpoint, &error) && close(fd) == 0 && unlink(path) == 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_file_that_changes_during_start_up_is_not_said_to_be_in_use);
    tcase_add_test(tests, edited_checkpoints_load_within_bounds_or_are_refused);
    tcase_add_test(tests, a_cut_loses_only_the_torn_save);
    tcase_add_test(tests, a_flipped_bit_loses_at_most_one_save);
    tcase_add_test(tests, spliced_files_give_only_saved_records);
}
