// Sorts checkpoints by their plans, since only files of one plan can be added together.
#pragma once

#include "base/file_list.h"
#include "plan/plan.h"

struct plan_group {
    struct plan plan;
    struct file_list files;
};

// Start from {0}.
struct plan_groups {
    struct bytes groups;      // of struct plan_group, in the order of their first files
    struct file_list unknown; // the files whose header could not be read
};

// Reads only the file's header.
bool add_to_group(struct plan_groups *groups, const char *path, struct error *error);

void free_plan_groups(struct plan_groups *groups);
