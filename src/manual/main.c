// Run by the build, to write the manual page or the shell completion from the tables of commands
// and options.
#include "cli/output.h"
#include "manual/manual.h"

#include <string.h>

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "man") == 0) {
        print_manual_page();
    } else if (argc == 2 && strcmp(argv[1], "completion") == 0) {
        print_completion();
    } else {
        say("usage: sqmpi-manual man|completion");
        return EXIT_USAGE;
    }
    struct error error;
    if (flush_stdout(&error))
        return EXIT_DONE;
    say("%s", error.message);
    return (int)error.code;
}
