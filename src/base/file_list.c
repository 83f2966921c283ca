#include "base/file_list.h"

#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool add_path(struct file_list *list, const char *path, struct error *error) {
    char *const copy = strdup(path);
    if (copy && bytes_append(&list->paths, &copy, sizeof copy))
        return true;
    free(copy);
    return FAIL_MEMORY(error);
}

bool add_folder(struct file_list *list, const char *folder, name_filter *wanted,
                const void *context, struct error *error) {
    struct dirent **files;
    const int count = scandir(folder, &files, NULL, versionsort);
    if (count < 0)
        return FAIL(error, errno == ENOMEM ? EXIT_SYSTEM : EXIT_IO, "cannot read %s: %s", folder,
                    strerror(errno));
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *const name = files[i]->d_name;
        ok = ok && (!wanted(name, context) || add_path(list, path_in(folder, name).text, error));
        free(files[i]);
    }
    free(files);
    return ok;
}

void free_file_list(struct file_list *list) {
    for (size_t i = 0; i < file_count(list); i++)
        free(ITEMS(list->paths, char *)[i]);
    buffer_free(&list->paths.buffer);
    list->paths.size = 0;
}
