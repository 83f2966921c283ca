// Which sqmpi this is.
#pragma once

const char *program_version(void);

// The commit that this was built from, with "-dirty" if it had changes; or "unknown".
const char *program_commit(void);
