// From the On-Line Encyclopedia of Integer Sequences (oeis.org), by Vaclav Kotesovec, Wolfram
// Schubert, Matthias Engelhardt and others. The copies date from 2022 to 2026.
#include "problem/published.h"

#include <string.h>

static const struct sequence {
    const char *name;
    struct piece piece;
    enum board board;
    enum figure figure;
    const char *terms; // from n = 1
} sequences[] = {
    {"A051223",
     {1, 2, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 0 0 0 0 0 0 4 44 156 1876 5180 32516 202900 1330622 8924976 64492432 495864256 "
     "3977841852 34092182276 306819842212 2883202816808 28144109776812 286022102245804"},
    {"A051224",
     {1, 2, false},
     BOARD_FLAT,
     FIGURE_FUNDAMENTAL,
     "1 0 0 0 0 0 0 0 0 1 6 22 239 653 4089 25411 166463 1115871 8062150 61984976 497236090 "
     "4261538564 38352532487 360400504834 3518014210402 35752764285788"},
    {"A352663",
     {1, 2, false},
     BOARD_FLAT,
     FIGURE_OF_8,
     "0 0 0 0 0 0 0 0 0 0 5 18 231 642 4040 25320 166201 1115373 8060958 61981118 497224414"},
    {"A352662",
     {1, 2, false},
     BOARD_FLAT,
     FIGURE_OF_4,
     "0 0 0 0 0 0 0 0 0 1 1 2 6 11 49 79 245 498 1192 3798 11594"},
    {"A352661",
     {1, 2, false},
     BOARD_FLAT,
     FIGURE_OF_2,
     "0 0 0 0 0 0 0 0 0 0 0 2 2 0 0 12 17 0 0 60 82"},
    {"A000170",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 4 40 92 352 724 2680 14200 73712 365596 2279184 14772512 95815104 666090624 "
     "4968057848 39029188884 314666222712 2691008701644 24233937684440 227514171973736 "
     "2207893435808352 22317699616364044 234907967154122528"},
    {"A002562",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_FUNDAMENTAL,
     "1 0 0 1 2 1 6 12 46 92 341 1787 9233 45752 285053 1846955 11977939 83263591 621012754 "
     "4878666808 39333324973 336376244042 3029242658210 28439272956934 275986683743434 "
     "2789712466510289 29363495934315694"},
    {"A260320",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_OF_8,
     "0 0 0 0 1 0 4 11 42 89 329 1765 9197 45647 284743 1846189 11975869 83259065 621001708 "
     "4878630533 39333230881 336375931369 3029241762900 28439270037332 275986675209470 "
     "2789712437580722"},
    {"A260319",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_OF_4,
     "0 0 0 0 0 1 2 1 4 3 12 18 32 105 310 734 2006 4526 11046 36035 93740 312673 895310 2917938 "
     "8532332 28929567"},
    {"A260318",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_OF_2,
     "1 0 0 1 1 0 0 0 0 0 0 4 4 0 0 32 64 0 0 240 352 0 0 1664 1632 0"},
    {"A032522",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_HALF_TURN,
     "1 0 0 2 2 4 8 4 16 12 48 80 136 420 1240 3000 8152 18104 44184 144620 375664 1250692 3581240 "
     "11675080 34132592 115718268 320403024 1250901440 3600075088 14589438024 43266334696 "
     "181254386312"},
    {"A033148",
     {0, 0, false},
     BOARD_FLAT,
     FIGURE_QUARTER_TURN,
     "1 0 0 2 2 0 0 0 0 0 0 8 8 0 0 64 128 0 0 480 704 0 0 3328 3264 0 0 32896 43776 0 0 406784 "
     "667904 0 0 5845504 8650752"},
    {"A051906",
     {0, 0, false},
     BOARD_TORUS,
     FIGURE_TOTAL,
     "1 0 0 0 10 0 28 0 0 0 88 0 4524 0 0 0 140692 0 820496 0 0 0 128850048 0 1957725000 0 0 0 "
     "605917055356 0 13404947681712"},
    {"A053994",
     {0, 0, false},
     BOARD_TORUS,
     FIGURE_FUNDAMENTAL,
     "1 0 0 0 1 0 1 0 0 0 2 0 11 0 0 0 97 0 354 0 0 0 31381 0 395551 0 0 0 90120677"},
    {"A102388",
     {1, 2, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 0 0 0 0 0 0 4 44 6 78 8 16 18 234 124 468 516 882 2092 7068 22794 85456 275732 974048 "
     "3698242 14120996 59531852 252272512 1163430462 5229335374"},
    {"A189864",
     {1, 3, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 0 0 0 0 0 0 4 56 176 1932 4188 26960 182456 1132064 7645784 58695136 470822912 "
     "3792417988 32440237692"},
    {"A189865",
     {1, 4, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 0 4 32 76 196 632 3368 12532 79788 468286 2815088 18287968 126620984 938037664 "
     "7232141830 59774887344"},
    {"A189866",
     {1, 5, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 0 0 40 52 160 500 2656 11540 67776 415716 2610520 17450592 124903880 944965832 "
     "7292031780"},
    {"A189867",
     {2, 3, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 0 0 0 48 152 472 2696 12320 74436 429620 2515116 16122496 113016608 843492920 "
     "6575649316 54694203188"},
    {"A189868",
     {2, 4, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 0 0 0 0 0 4 64 384 2936 10720 62664 420272 2540584 16373760 115200080 868564232 "
     "6708291360"},
    {"A189869",
     {2, 5, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 4 28 20 56 72 288 1304 6368 22884 125864 755412 4565572 29862256 207238124 "
     "1540506028 11774180220"},
    {"A189870",
     {3, 4, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 2 4 28 0 20 52 280 1192 5520 20196 115936 701836 4174032 27261284 193428616 "
     "1445733328 11133210948"},
    {"A189871",
     {3, 5, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 8 24 72 116 384 1660 7344 24364 130408 743360 4242704 27018788 190618152 "
     "1431986780 11053915716"},
    {"A189872",
     {4, 5, false},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 4 12 32 96 144 576 2280 11988 47128 232756 1290772 7383588 46039788 311958088 "
     "2263575696 16975534432"},
    {"A189873",
     {1, 3, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 0 0 0 0 0 0 4 56 18 116 112 408 916 2400 7228 27368 111478 445644 1674860 7624368 "
     "38737270 178933064"},
    {"A189874",
     {1, 4, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 0 4 8 28 100 186 624 1720 7288 30666 100220 360208 1517804 7302336 29429672 "
     "139854636 753288744"},
    {"A189875",
     {1, 5, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 0 0 40 52 152 260 1192 4144 18408 71552 312936 1498156 7854672 44923706 "
     "213840604 1156549592"},
    {"A189876",
     {2, 3, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 0 0 0 16 60 40 304 620 2512 8734 28410 94312 345824 1391072 5759566 25227796 "
     "121663032 635977968"},
    {"A189877",
     {2, 4, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 0 0 0 0 0 4 56 172 680 1348 6576 34568 107624 413760 1697288 8035558 37441416 "
     "192483420 1115143224"},
    {"A189878",
     {2, 5, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 4 28 20 56 72 200 644 2940 9152 39200 166100 739924 3586840 18640500 107580592 "
     "547737844 3080550788"},
    {"A189879",
     {3, 4, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 2 4 28 0 20 20 180 520 1888 6016 22480 105236 433500 1933604 9687268 50998366 "
     "269523272 1507984008"},
    {"A189880",
     {3, 5, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 0 8 24 72 116 336 1124 4056 12628 58984 263066 1124116 5388972 29219680 173696136 "
     "967249940"},
    {"A189881",
     {4, 5, true},
     BOARD_FLAT,
     FIGURE_TOTAL,
     "1 0 0 2 10 4 12 32 96 144 528 1712 7472 24500 103536 486020 2218808 11113020 59242576 "
     "342584556 1981826412"},
};

// Terms that were announced elsewhere, and are not in those copies.
static const struct {
    const char *sequence;
    int n;
    const char *term, *source;
    bool unconfirmed;
} announced[] = {
    {"A000170", 28, "2564269152506723832", "pnqueens and colorsplit-nqueens, 2026", false},
    {"A000170", 29, "28898919943828158328", "pnqueens, 2026, unconfirmed", true},
};

static struct published term_of(const struct sequence *sequence, int n) {
    struct published published = {.sequence = sequence->name};
    const char *at = sequence->terms;
    for (u128 term; scan_decimal(&at, &term); at += *at == ' ')
        if (++published.last_n == n) {
            published.count = term;
            APPEND(published.source.text, "OEIS %s", sequence->name);
        }
    for (size_t i = 0; i < sizeof announced / sizeof *announced; i++) {
        if (strcmp(announced[i].sequence, sequence->name) != 0)
            continue;
        published.last_n = announced[i].n;
        at = announced[i].term;
        if (announced[i].n == n && scan_decimal(&at, &published.count)) {
            published.unconfirmed = announced[i].unconfirmed;
            APPEND(published.source.text, "%s; for OEIS %s", announced[i].source, sequence->name);
        }
    }
    published.known = n >= 1 && n <= published.last_n;
    return published;
}

struct published published_figure(const struct problem *problem, enum figure figure) {
    // The OEIS files the lone orbit of n = 1 in several ways.
    const bool comparable = problem->pieces == problem->n && !has_marked_squares(problem) &&
                            (problem->n > 1 || figure < FIGURE_OF_8 || figure > FIGURE_OF_2);
    for (size_t i = 0; comparable && i < sizeof sequences / sizeof *sequences; i++)
        if (same_piece(sequences[i].piece, problem->piece) &&
            sequences[i].board == problem->board && sequences[i].figure == figure)
            return term_of(&sequences[i], problem->n);
    return (struct published){0};
}

struct published published_count(const struct problem *problem) {
    const struct question *const question = problem->question;
    return published_figure(problem, !question->symmetric          ? FIGURE_TOTAL
                                     : counts_half_turns(question) ? FIGURE_HALF_TURN
                                                                   : FIGURE_QUARTER_TURN);
}

const char *figure_name(enum figure figure) {
    static const char *const names[] = {"total",       "fundamental", "orbits-of-8", "orbits-of-4",
                                        "orbits-of-2", "half-turn",   "quarter-turn"};
    return names[figure];
}
