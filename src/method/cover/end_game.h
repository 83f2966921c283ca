// Turns a position with few live squares into the tables of an end game.
#pragma once

#include "method/cover/least_image.h"
#include "method/cover/loops/loops.h"

struct end_game {
    struct game game;
    spot square[CELLS];  // of each cell
    uint8_t cell[SPOTS]; // of each square, if that is live in the position
};

// Every exact line that has no piece must have a live square. `rule` may be NULL. False if the
// position has more than `most_cells` live squares, or if they cannot be numbered as cells.
bool set_up_game(const struct grid *grid, struct least_image *rule, const struct position *position,
                 int most_cells, struct end_game *end);
