/* Checks a count without sqmpi, by the rules in docs/plans.md and docs/methods/halves.md.
 *     cc -O2 -o referee referee.c
 *     zcat FILE | ./referee         adds up the checkpoint, and prints the count
 *     zcat FILE | ./referee UNIT    counts that unit of halves again, and prints its tally */
#define _XOPEN_SOURCE 700
#include <err.h>
#include <regex.h>
#include <search.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char u8;
typedef unsigned long long u64;
typedef unsigned __int128 u128;
enum { DISAGREES = 1, REFUSED = 2, NO_MEMORY = 71, NO_OUTPUT = 74, UNFINISHED = 75 };
#define REQUIRE(condition, code, ...) ((condition) ? (void)0 : errx(code, __VA_ARGS__))

/* ---- 1. What a solution weighs. Row r has its queen in column[r], and column c in row[c]. ---- */
typedef struct {
    int n, h, near, far; /* h is n div 2. The piece leaps near by far; a queen, 0 by 0. */
    bool second;         /* Whether the weights are the second plan's. */
} Rules;

/* The key of the arm whose lines are inner, inner + step, and so on. */
static int key(const Rules *rules, const u8 queen[], int inner, int step) {
    int digits = 0;
    for (int i = 1; i < rules->h; i++) {
        const bool other_side = (queen[inner + i * step] < rules->h) != (queen[inner] < rules->h);
        digits = 2 * digits + (rules->second ? !other_side : other_side);
    }
    return digits;
}

/* Whether the left arm wins a tie with the top arm, or the bottom one. Distances are doubled. */
static bool wins_tie(const Rules *rules, const u8 row[], bool top) {
    bool wins = false;
    for (int c = 0, nearest = 2 * rules->n; c < rules->h; c++) {
        const int to_row = abs(2 * row[c] + 1 - rules->n), to_column = rules->n - 2 * c - 1;
        if ((row[c] < rules->h) == top && to_row != to_column && to_row + to_column < nearest) {
            nearest = to_row + to_column;
            wins = to_row < to_column;
        }
    }
    return wins;
}

static unsigned weight(const Rules *rules, const u8 column[], const u8 row[]) {
    const int n = rules->n, h = rules->h;
    if (n % 2 == 1 && column[h] != h) /* The reach rule. All the rest is the arm rule. */
        return column[h] < h && row[h] < h && (h - row[h] > h - column[h]) != rules->second ? 8 : 0;
    const int L = key(rules, row, h - 1, -1), R = key(rules, row, n - h, 1);
    const int T = key(rules, column, h - 1, -1), B = key(rules, column, n - h, 1);
    if ((row[h - 1] < h) == rules->second || L < R)
        return 0;
    int top_left = 0; /* The opposite quadrant has as many queens, and the others h less that. */
    for (int r = 0; r < h; r++)
        top_left += column[r] < h;
    if (top_left < 2 || h - top_left < 2)
        return L > R ? 4 : 2;
    if (T > L || B > L)
        return 0;
    if (T == L && B == L)
        return L > R ? 0 : 2;
    return L == R ? 4 : (T < L && B < L) || wins_tie(rules, row, T == L) ? 8 : 0;
}

/* ---- 2. The solutions of a case: list its top and bottom halves, and pair them. ---- */
typedef struct {
    u64 diagonals; /* Those that hold a queen, of the 62 longest. No other meets both halves. */
    u8 column[16]; /* Where each row of the half has its queen, from the top down. */
} Half;

/* A diagonal x off the longest has bit 4|x| or the next; one of the other direction, 2 bits up. */
static u64 bit_of(int x) { return abs(x) > 15 ? 0 : 1ULL << (4 * abs(x) + (x > 0)); }

/* The columns of row r that are a leap away from a queen in the rows above it. */
static u64 leapt_to(const Rules *rules, const u8 column[], int r) {
    const u64 a = rules->near > 0 && r >= rules->near ? 1ULL << column[r - rules->near] : 0;
    const u64 b = rules->far > 0 && r >= rules->far ? 1ULL << column[r - rules->far] : 0;
    return a << rules->far | a >> rules->far | b << rules->near | b >> rules->near;
}

/* Lists every way to fill a half from its row i on. Its queens so far leave the columns in `open`,
 * and their diagonals cross row i in the columns in `left` and `right`. */
static void list_halves(const Rules *rules, int first_row, Half *half, int i, u64 open, u64 left,
                        u64 right, Half **list, size_t *length) {
    if (open == 0) {
        *list = *length % 65536 == 0 ? realloc(*list, (*length + 65536) * sizeof *half) : *list;
        REQUIRE(*list != NULL, NO_MEMORY, "out of memory");
        (*list)[(*length)++] = *half;
    }
    const int r = first_row + i;
    const u64 before = half->diagonals, attacked = left | right | leapt_to(rules, half->column, i);
    for (u64 safe = open & ~attacked; safe != 0; safe &= safe - 1) {
        const int c = half->column[i] = (u8)__builtin_ctzll(safe);
        if (rules->n % 2 == 1 && r == rules->h && c > rules->h)
            return; /* By the reach rule, all that would follow weighs 0. */
        half->diagonals = before | bit_of(r - c) | bit_of(r + c + 1 - rules->n) << 2;
        list_halves(rules, first_row, half, i + 1, open - (1ULL << c), (left | 1ULL << c) >> 1,
                    (right | 1ULL << c) << 1, list, length);
    }
}

/* The weight of two halves that share no diagonal, or 0 if a leap joins them. */
static unsigned weigh_pair(const Rules *rules, const Half *top, const Half *bottom) {
    u8 column[32] = {0}, row[32] = {0};
    memcpy(column, top->column, sizeof top->column);
    memcpy(column + rules->n - rules->h, bottom->column, sizeof bottom->column);
    for (u8 r = 0; r < rules->n; r++) {
        if (leapt_to(rules, column, r) >> column[r] & 1)
            return 0;
        row[column[r]] = r;
    }
    return weight(rules, column, row);
}

/* Moves the halves that use a diagonal to the front of the list, and gives their number. */
static size_t split(Half list[], size_t length, u64 diagonal) {
    size_t users = 0;
    for (size_t i = 0; i < length; i++) {
        const Half half = list[i];
        list[i] = list[users];
        list[users] = half;
        users += (half.diagonals & diagonal) != 0;
    }
    return users;
}

/* The total weight of T tops paired with B bottoms. Long lists are split on one diagonal after
 * another: a top that uses it needs a bottom that does not, and any other may take any bottom. */
static u128 join(const Rules *rules, Half top[], size_t T, Half bottom[], size_t B, u64 diagonal) {
    u128 sum = 0;
    if (T > 16 && B > 16 && diagonal != 0) {
        const size_t t = split(top, T, diagonal), b = split(bottom, B, diagonal);
        sum = join(rules, top, t, bottom + b, B - b, diagonal << 1);
        return sum + join(rules, top + t, T - t, bottom, B, diagonal << 1);
    }
    for (size_t b = 0; b < B; b++)
        for (size_t t = 0; t < T; t++)
            if ((top[t].diagonals & bottom[b].diagonals) == 0)
                sum += weigh_pair(rules, &top[t], &bottom[b]);
    return sum;
}

/* ---- 3. The cases of a unit. ---- */
static u64 choose(int n, int k) { return k == 0 ? 1 : choose(n - 1, k - 1) * (u64)n / (u64)k; }

static u128 count_case(const Rules *rules, u64 number) {
    const int n = rules->n, h = rules->h;
    u64 columns = 0; /* Of the numbers with k one bits, choose(j, k) lie below 2^j. */
    for (int j = 2 * h - 1, k = h; k > 0; j--)
        if (number >= choose(j, k)) {
            number -= choose(j, k--);
            columns |= 1ULL << (j < h ? j : j + n % 2);
        }
    Half *tops = NULL, *bottoms = NULL; /* An odd board's middle row goes with the top half. */
    size_t T = 0, B = 0;
    list_halves(rules, 0, &(Half){0}, 0, (1ULL << n) - 1 - columns, 0, 0, &tops, &T);
    list_halves(rules, n - h, &(Half){0}, 0, columns, 0, 0, &bottoms, &B);
    const u128 tally = join(rules, tops, T, bottoms, B, 1);
    free(tops), free(bottoms);
    return tally;
}

static u64 scramble(u64 x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
}

static u64 shuffle(u64 p, u64 cases) {
    u64 side = 2; /* This is 2^b, and p stands for the pair (p / side, p % side). */
    while (side * side < cases)
        side *= 2;
    for (u64 r = 1; r <= 4; r++)
        p = p % side * side + (p / side ^ scramble((r << 32) + p % side) % side);
    return p < cases ? p : shuffle(p, cases);
}

/* ---- 4. The checkpoint. These patterns are all that the referee understands. ---- */
static const char any_header[] =
    "^sqmpi-checkpoint [12]\nproblem n=[0-9]{1,4} pieces=[0-9]{1,7} piece=[a-z+:,0-9]{1,40} board="
    "[a-z]+ question=count( given=[0-9a-f,]+)?( blocked=[0-9a-f,]+)?\nplan method=[a-z]+ version="
    "[0-9]+( variant=second)? units=[0-9]{1,7} width=1 divisor=[0-9]{1,19}\n";
/* The blanks in this one are for the header's last two lines, and its CRC in either format. */
static const char any_lines[] = "^(sqmpi-checkpoint [12]\n%s|(part-of (%08x|%08x)|run [^\n]+|(by|"
                                "distrust) host=[^\n]+|strike( (0|[1-9][0-9]*)){2}|unit [0-9]{1,7} "
                                "[0-9]{1,38} [0-9]{1,13}[.][0-9]{6})\n)*";
static const char halves[] = "=(queen|superqueen|queen[+]leaper:[1-6],[1-6]) board=plain "
                             "question=count\nplan method=halves version=1 .* divisor=1\n";

/* Where the pattern's first match in the text ends, or 0 if there is none. */
static size_t match(const char *pattern, const char *text) {
    regex_t form;
    regmatch_t found;
    REQUIRE(regcomp(&form, pattern, REG_EXTENDED) == 0, NO_MEMORY, "out of memory");
    return regexec(&form, text, 1, &found, 0) == 0 ? (size_t)found.rm_eo : 0;
}

/* The decimal number that follows the first such label in the text. */
static u128 after(const char *label, const char *text) {
    u128 number = 0;
    for (text = strstr(text, label) + strlen(label); *text >= '0' && *text <= '9'; text++)
        number = 10 * number + (u8)(*text - '0');
    return number;
}

/* The CRC-32 of the header, had it been written in that format. */
static unsigned crc_of(char *header, char format) {
    unsigned crc = ~0U;
    header[strlen("sqmpi-checkpoint ")] = format;
    for (size_t i = 0; i < 8 * strlen(header); i++)
        crc = crc >> 1 ^ ((crc ^ (unsigned)header[i / 8] >> i % 8) & 1 ? 0xEDB88320 : 0);
    return ~crc;
}

static int compare(const void *a, const void *b) { return strcmp(a, b); }

/* Keeps the tally of each unit, and notes whether it has 0, 1 or 2 (for more) that stand. */
static void take_tallies(char *text, u64 units, u128 tally[], u8 standing[]) {
    const char *const end = text + strlen(text), *witness = "";
    void *objections = NULL; /* The set of what follows each "strike" and "distrust". */
    for (char *line = strtok(text, "\n"); line != NULL; line = strtok(NULL, "\n"))
        if (strstr(line, "strike ") == line || strstr(line, "distrust ") == line)
            REQUIRE(tsearch(strchr(line, ' ') + 1, &objections, compare), NO_MEMORY, "no memory");
    for (const char *line = text; line < end; line += strlen(line) + 1) { /* strtok has cut them. */
        if (line[0] == 'b' || line[0] == 'p') /* "by"; or "plan", "problem" or "part-of" */
            witness = line[0] == 'b' ? line + strlen("by ") : "host=unknown";
        if (line[0] != 'u')
            continue;
        const u128 t = after(" ", line + strlen("unit "));
        const u64 u = (u64)after("unit ", line);
        REQUIRE(u < units, REFUSED, "there is no unit %llu", u);
        u64 m = (u64)(1000000 * after(" ", strrchr(line, ' ')) + after(".", line)), w = 0;
        for (const char *byte = witness; *byte != '\0'; byte++)
            w = scramble(w + (u8)*byte);
        const u64 x = scramble(scramble(scramble(u + 1) + (u64)t) + (u64)(t >> 64));
        char id[48]; /* What a strike of this line would say. x is the unit's fingerprint. */
        (void)snprintf(id, sizeof id, "%llu %llu", u, scramble((x ? x : 1) + scramble(m + w)));
        if (!tfind(id, &objections, compare) && !tfind(witness, &objections, compare)) {
            standing[u] = standing[u] == 0 ? 1 : tally[u] != t ? 2 : standing[u];
            tally[u] = t;
        }
    }
}

static u128 count_unit(const char *header, u64 unit, u64 units) {
    const int n = (int)after(" n=", header), h = n / 2, e = 4 * n / 3 - 16;
    REQUIRE(match(halves, header) && n >= 4 && n <= 32 && n == (int)after("pieces=", header),
            REFUSED, "only version 1 of halves on the empty plain board can be counted again");
    const u64 cases = choose(2 * h, h), power = 1ULL << (e < 6 ? 6 : e > 20 ? 20 : e);
    REQUIRE(units == (power < cases ? power : cases), REFUSED, "the number of units is wrong");
    REQUIRE(unit < units, REFUSED, "there is no unit %llu", unit);
    const bool second = strstr(header, "variant=second"), knight = strstr(header, "superqueen");
    const char *leap = knight ? ":1,2" : strstr(header, "leaper") ? header : ":0,0";
    const Rules rules = {n, h, (int)after(":", leap), (int)after(",", leap), second};
    u128 tally = 0;
    for (u64 p = unit; p < cases; p += units)
        tally += count_case(&rules, shuffle(p, cases));
    return tally;
}

/* Prints a number in decimal, which printf cannot do beyond 64 bits. */
static bool print(u128 x) { return (x < 10 || print(x / 10)) && putchar('0' + (u8)(x % 10)) > 0; }

int main(int argc, char **argv) {
    const bool recount = argc == 2 && match("^[0-9]{1,7}$", argv[1]);
    REQUIRE(argc == 1 || recount, REFUSED, "usage: zcat FILE | referee [UNIT]");
    char *text = NULL, header[2048], pattern[4096];
    REQUIRE(getdelim(&text, &(size_t){0}, 0, stdin) > 0 && feof(stdin), REFUSED, "that is no text");
    const int length = snprintf(header, sizeof header, "%.*s", (int)match(any_header, text), text);
    REQUIRE(length > 0 && length < 2048, REFUSED, "that is not the header of a count for one k");
    const unsigned crc1 = crc_of(header, '1'), crc2 = crc_of(header, '2');
    (void)snprintf(pattern, sizeof pattern, any_lines, strchr(header, '\n') + 1, crc1, crc2);
    if (strstr(pattern, "queen+") != NULL)
        strstr(pattern, "queen+")[5] = '.'; /* A pattern would take the plus for a repeat. */
    const char *rest = text + match(pattern, text);
    REQUIRE(*rest == '\0', REFUSED, "cannot understand '%.*s'", (int)strcspn(rest, "\n"), rest);

    const u64 units = (u64)after("units=", header), divisor = (u64)after("divisor=", header);
    const u64 unit = recount ? (u64)after("", argv[1]) : 0;
    REQUIRE(units > 0 && divisor > 0, REFUSED, "the header has a 0 where none can be");
    u128 *tally = calloc(units, sizeof *tally);
    u8 *standing = calloc(units, 1);
    REQUIRE(tally != NULL && standing != NULL, NO_MEMORY, "out of memory");
    take_tallies(text, units, tally, standing);
    u128 sum = recount ? count_unit(header, unit, units) : 0;
    for (u64 u = 0; !recount && u < units; u++) {
        REQUIRE(standing[u] < 2, DISAGREES, "unit %llu is in dispute", u);
        REQUIRE(!__builtin_add_overflow(sum, tally[u], &sum), REFUSED, "the sum overflows");
    }
    REQUIRE(recount || !memchr(standing, 0, units), UNFINISHED, "the count is unfinished");
    REQUIRE(sum % divisor == 0, DISAGREES, "the sum is not a multiple of the divisor");
    REQUIRE(print(sum / divisor) && puts("") >= 0 && !fflush(stdout), NO_OUTPUT, "cannot write");
    REQUIRE(!recount || standing[unit] != 0, 0, "the file has no unit %llu to compare", unit);
    REQUIRE(!recount || (standing[unit] == 1 && tally[unit] == sum), DISAGREES, "the file differs");
    free(tally), free(standing);
}
