#include "run/resume.h"

#include "base/clock.h"
#include "checkpoint/reader.h"
#include "method/registry.h"
#include "run/signals.h"

#include <unistd.h>

static bool accept_plan(const struct run_request *request, const struct plan *found,
                        struct error *error) {
    const char *const name = request->checkpoint;
    if (!same_problem(&found->problem, &request->problem))
        return FAIL(error, EXIT_USAGE, "%s belongs to another problem: it counts %s, not %s", name,
                    contrast_problem(&found->problem, &request->problem).text,
                    contrast_problem(&request->problem, &found->problem).text);
    if (request->plain) {
        const struct plan wanted = make_plan(&request->problem, request->inherited);
        return same_plan(found, &wanted) ||
               FAIL(error, EXIT_USAGE, "%s is by %s, not %s, so its units differ", name,
                    describe_scheme(found->scheme).text, describe_scheme(wanted.scheme).text);
    }
    if (request->method && request->method != found->scheme.method)
        return FAIL(
            error, EXIT_USAGE,
            "%s was started by the %s method, not %s; leave out --method, or use another file",
            name, found->scheme.method->name, request->method->name);
    return request->variant <= found->scheme.variant ||
           FAIL(error, EXIT_USAGE,
                "%s was started by the first plan; --double-check needs a file of its own", name);
}

static bool start_plan(const struct run_request *request, struct contents *contents,
                       struct error *error) {
    const struct method *const method =
        request->method ? request->method : fastest_method(&request->problem);
    if (!method)
        return FAIL(error, EXIT_USAGE, "no method can count %s",
                    describe_problem(&request->problem).text);
    struct scheme scheme = request->inherited;
    if (!scheme.method || (request->method && request->method != scheme.method))
        scheme = current_scheme(method, &request->problem, request->variant);
    if (scheme.variant > scheme.method->last_variant)
        return FAIL(error, EXIT_USAGE, "the %s method has no second plan", method->name);
    const struct plan plan = make_plan(&request->problem, scheme);
    return ledger_create(&contents->ledger, &plan, error);
}

static bool lock_checkpoint(const struct run_request *request, const struct reporter *reporter,
                            struct store *store, struct error *error) {
    const double give_up = wall_seconds() + request->lock_patience;
    for (bool in_use, told = false;; told = true) {
        if (store_open(store, request->checkpoint, reporter, &in_use, error))
            return true;
        if (!in_use || wall_seconds() >= give_up)
            return false;
        store_close(store, NULL);
        if (stop_signal() || wall_seconds() >= request->deadline)
            return FAIL(error, EXIT_UNFINISHED, "stopped while waiting for %s",
                        request->checkpoint);
        if (!told)
            report(reporter, REMARK, "%s is in use; waiting for it", request->checkpoint);
        sleep_seconds(0.1);
    }
}

// A run whose file was taken from it has saved beside it.
static bool add_rescued_files(const struct run_request *request, struct contents *contents,
                              struct checkpoint *copy, struct error *error) {
    struct file_list rescued = {0};
    bool ok = list_rescued_files(request->checkpoint, &rescued, error);
    for (size_t i = 0; ok && i < file_count(&rescued); i++) {
        const char *const name = file_at(&rescued, i);
        struct plan plan;
        struct error ignored;
        const bool ours = !same_file(name, request->checkpoint) && peek_at_plan(name, &plan) &&
                          (has_plan(contents) ? same_plan(&plan, &contents->ledger.plan)
                                              : accept_plan(request, &plan, &ignored));
        ok = !ours || add_file(contents, name, copy, error);
    }
    free_file_list(&rescued);
    return ok;
}

// Another problem's file is refused before its warnings or its disputes can mislead.
static bool read_checkpoint(const struct run_request *request, struct contents *contents,
                            struct checkpoint *checkpoint, struct error *error) {
    struct store *const store = &checkpoint->store;
    const char *const name = request->checkpoint;
    struct plan plan;
    int format;
    if (request->dry_run)
        return access(name, F_OK) != 0 || is_empty_file(name) ||
               ((!peek_at_plan(name, &plan) || accept_plan(request, &plan, error)) &&
                add_file(contents, name, NULL, error));
    return lock_checkpoint(request, contents->reporter, store, error) &&
           (store->seen.st_size == 0 ||
            (read_checkpoint_header(store->fd, name, &plan, &format, NULL, error) &&
             accept_plan(request, &plan, error) && load_own_file(contents, checkpoint, error)));
}

bool resume(const struct run_request *request, struct contents *contents,
            struct checkpoint *checkpoint, struct error *error) {
    struct checkpoint *const own = request->checkpoint && !request->dry_run ? checkpoint : NULL;
    if (request->checkpoint && (!read_checkpoint(request, contents, checkpoint, error) ||
                                !add_rescued_files(request, contents, own, error)))
        return false;
    return has_plan(contents) ||
           (start_plan(request, contents, error) &&
            (!own || checkpoint_begin(own, &contents->ledger.plan, false, error)));
}
