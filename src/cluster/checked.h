// Turns the code of an MPI call into an error that names the call.
#pragma once

#include "base/error.h"

#include <mpi.h>

static inline bool succeeded(int code, const char *call, struct error *error) {
    if (code == MPI_SUCCESS)
        return true;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    if (MPI_Error_string(code, text, &length) != MPI_SUCCESS)
        text[0] = '\0';
    return FAIL(error, EXIT_SYSTEM, "%s failed: %s", call, text);
}

#define MPI_OK(error, call, ...) succeeded(call(__VA_ARGS__), #call, error)
