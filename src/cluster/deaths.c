#include "cluster/deaths.h"

#include "cluster/checked.h"

#include <assert.h>
#include <stdlib.h>

bool deaths_create(struct deaths *deaths, int ranks, struct error *error) {
    *deaths = (struct deaths){.is_dead = calloc((size_t)ranks, sizeof *deaths->is_dead),
                              .ranks = calloc((size_t)ranks, sizeof *deaths->ranks)};
    return (deaths->is_dead && deaths->ranks) || FAIL_MEMORY(error);
}

void deaths_destroy(struct deaths *deaths) {
    free(deaths->is_dead);
    free(deaths->ranks);
}

#if HAS_ULFM

static bool is_of_class(int code, int wanted) {
    int class;
    return code != MPI_SUCCESS && MPI_Error_class(code, &class) == MPI_SUCCESS && class == wanted;
}

bool means_anothers_death(int code) { return is_of_class(code, MPIX_ERR_PROC_FAILED_PENDING); }

bool means_death(int code) {
    return is_of_class(code, MPIX_ERR_PROC_FAILED) || means_anothers_death(code);
}

// Acknowledging comes first, so that a death between the two calls is noted rather than lost.
bool note_deaths(struct deaths *deaths, struct error *error) {
    MPI_Group failed, world;
    int ranks, acknowledged, count;
    if (!MPI_OK(error, MPI_Comm_size, MPI_COMM_WORLD, &ranks) ||
        !MPI_OK(error, MPIX_Comm_ack_failed, MPI_COMM_WORLD, ranks, &acknowledged) ||
        !MPI_OK(error, MPIX_Comm_get_failed, MPI_COMM_WORLD, &failed) ||
        !MPI_OK(error, MPI_Group_size, failed, &count) ||
        !MPI_OK(error, MPI_Comm_group, MPI_COMM_WORLD, &world))
        return false;
    for (int i = 0; i < count; i++) {
        int rank;
        if (!MPI_OK(error, MPI_Group_translate_ranks, failed, 1, &i, world, &rank))
            return false;
        assert(rank >= 0);
        if (!deaths->is_dead[rank])
            deaths->ranks[deaths->count++] = rank;
        deaths->is_dead[rank] = true;
    }
    return MPI_OK(error, MPI_Group_free, &world) &&
           (failed == MPI_GROUP_EMPTY || MPI_OK(error, MPI_Group_free, &failed));
}

#else

bool means_anothers_death(int code) {
    (void)code;
    return false;
}

bool means_death(int code) { return means_anothers_death(code); }

bool note_deaths(struct deaths *deaths, struct error *error) {
    (void)deaths, (void)error;
    return true;
}

#endif
