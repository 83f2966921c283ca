#include "formation/read/sink.h"

static bool refuse_scrap(struct sink *sink, long line, struct error *error) {
    return REFUSE_LINE(sink, line, error,
                       "this is so short that it may be a placement, a part of one, or neither; "
                       "take it out, or write it in full like [(1,3)]");
}

bool deliver(struct sink *sink, const struct formation *formation, long line, struct error *error) {
    if (sink->scrap_line)
        return refuse_scrap(sink, sink->scrap_line, error);
    sink->found_any = true;
    if (sink->visit(sink->context, formation, error))
        return true;
    sink->blamed_line = line;
    return false;
}

bool deliver_scrap(struct sink *sink, const struct formation *formation, long line,
                   struct error *error) {
    if (sink->found_any || sink->scrap_line)
        return refuse_scrap(sink, sink->scrap_line ? sink->scrap_line : line, error);
    sink->scrap = *formation;
    sink->scrap_line = line;
    return true;
}

bool close_sink(struct sink *sink, struct error *error) {
    const long line = sink->scrap_line;
    sink->scrap_line = 0;
    if (line)
        return deliver(sink, &sink->scrap, line, error);
    return sink->found_any || FAIL(error, EXIT_USAGE, "the input ends with no placement in it");
}
