#include "base/lines.h"
#include "cli/json.h"
#include "cli/values.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *text;
    double seconds; // negative if it is refused
} durations[] = {
    {"0.5s", 0.5},
    {"90s", 90},
    {"15m", 900},
    {"23h30m", 84600},
    {" 2 h 5 min ", 7500},
    {"1D", 86400},
    {"250ms", 0.25},
    {"1-12:00:00", 129600},
    {"23:30:00", 84600},
    {"59:30", 3570},
    {"2-0", 172800},
    {"1-01:30", 91800},
    {"0", 0},
    {"90", -1},
    {"", -1},
    {"-5s", -1},
    {"1h30", -1},
    {"5s5m", -1},
    {"1:61:00", -1},
    {"1:2:3:4", -1},
    {"nans", -1},
    {"1e3s", -1},
    {"1,5h", -1},
    {"1:", -1},
    {"99999999999999999999999h", -1},
};

START_TEST(durations_are_read_or_refused) {
    double seconds = -1;
    struct error error;
    const bool read = parse_duration(durations[_i].text, "--max-time", &seconds, &error);
    ck_assert_msg(read == (durations[_i].seconds >= 0), "%s", durations[_i].text);
    if (read)
        ck_assert_double_eq_tol(seconds, durations[_i].seconds, 1e-9);
}
END_TEST

START_TEST(random_text_is_read_within_bounds_or_refused) {
    static const char letters[] = "0011223399..::--//+ smhd\xFF";
    struct random random = random_stream(0);
    int accepted = 0;
    for (int trial = 0; trial < 100000; trial++) {
        char text[12] = "";
        for (int i = random_below(&random, sizeof text); i-- > 0;)
            text[i] = letters[random_below(&random, sizeof letters - 1)];
        struct error error;
        struct range range;
        struct shard shard;
        double seconds;
        if (parse_range(text, 1, MAX_N, &range, &error) && ++accepted)
            ck_assert(1 <= range.first && range.first <= range.last && range.last <= MAX_N);
        if (parse_shard(text, &shard, &error) && ++accepted)
            ck_assert_uint_lt(shard.index, shard.count);
        if (parse_duration(text, "D", &seconds, &error) && ++accepted)
            ck_assert(seconds >= 0 && seconds < 4e8);
    }
    ck_assert_int_gt(accepted, 1000);
}
END_TEST

START_TEST(json_has_no_limit_on_its_length) {
    enum { LENGTH = 200000 };
    char *const long_text = calloc(LENGTH + 1, 1);
    ck_assert_ptr_nonnull(long_text);
    struct json json = {0};
    json_text(&json, "a", memset(long_text, 'x', LENGTH));
    json_flag(&json, "b", true);
    char *const text = json_finish(&json);
    ck_assert_str_eq(text + strlen("{\"a\": \"") + LENGTH, "\", \"b\": true}");
    free(text);
    free(long_text);
}
END_TEST

START_TEST(utf16_pairs_become_one_character_and_half_a_pair_is_refused) {
    char bytes[] = "\xFF\xFE\x3D\xD8\x51\xDC\n\0\x3D\xD8\n";
    struct line_reader *const reader = calloc(1, sizeof *reader);
    ck_assert_ptr_nonnull(reader);
    reader->file = fmemopen(bytes, sizeof bytes, "r");
    reader->name = "text";
    struct error error;
    ck_assert_int_eq(read_line(reader, &error), LINE_READ);
    ck_assert_str_eq(reader->text, "\U0001F451");
    ck_assert_int_eq(read_line(reader, &error), LINE_FAILED);
    ck_assert_str_eq(error.message, "text, line 2: this is not text");
    ck_assert_int_eq(fclose(reader->file), 0);
    free(reader);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, json_has_no_limit_on_its_length);
    tcase_add_test(tests, utf16_pairs_become_one_character_and_half_a_pair_is_refused);
    tcase_add_loop_test(tests, durations_are_read_or_refused, 0,
                        sizeof durations / sizeof *durations);
    tcase_add_test(tests, random_text_is_read_within_bounds_or_refused);
}
