#include "checkpoint/groups.h"

#include "checkpoint/reader.h"

bool add_to_group(struct plan_groups *groups, const char *path, struct error *error) {
    struct plan_group fresh = {0};
    if (!peek_at_plan(path, &fresh.plan))
        return add_path(&groups->unknown, path, error);
    const size_t count = ITEM_COUNT(groups->groups, struct plan_group);
    size_t at = 0;
    while (at < count &&
           !same_plan(&ITEMS(groups->groups, struct plan_group)[at].plan, &fresh.plan))
        at++;
    if (at == count && !bytes_append(&groups->groups, &fresh, sizeof fresh))
        return FAIL_MEMORY(error);
    return add_path(&ITEMS(groups->groups, struct plan_group)[at].files, path, error);
}

void free_plan_groups(struct plan_groups *groups) {
    for (size_t i = 0; i < ITEM_COUNT(groups->groups, struct plan_group); i++)
        free_file_list(&ITEMS(groups->groups, struct plan_group)[i].files);
    buffer_free(&groups->groups.buffer);
    free_file_list(&groups->unknown);
    *groups = (struct plan_groups){0};
}
