#include "run/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int caught;

static void remember(int number) {
    int none = 0;
    atomic_compare_exchange_strong(&caught, &none, number);
}

static bool install_handlers(void) {
    struct sigaction action = {.sa_handler = remember, .sa_flags = SA_RESTART}, hangup;
    if (sigemptyset(&action.sa_mask) != 0 || sigaction(SIGHUP, NULL, &hangup) != 0)
        return false;
    const bool under_nohup = hangup.sa_handler == SIG_IGN;
    return sigaction(SIGTERM, &action, NULL) == 0 && sigaction(SIGINT, &action, NULL) == 0 &&
           sigaction(SIGUSR1, &action, NULL) == 0 &&
           (under_nohup || sigaction(SIGHUP, &action, NULL) == 0);
}

bool stop_on_signals(struct error *error) {
    return install_handlers() || FAIL(error, EXIT_SYSTEM, "cannot catch signals");
}

int stop_signal(void) { return atomic_load(&caught); }

const char *stop_signal_name(int number) {
    switch (number) {
    case SIGTERM:
        return "SIGTERM";
    case SIGINT:
        return "SIGINT";
    case SIGUSR1:
        return "SIGUSR1";
    default:
        return "SIGHUP";
    }
}
