// Both write to stdout, and leave it to the caller to check.
#pragma once

void print_manual_page(void);

// For bash, and for zsh after bashcompinit.
void print_completion(void);
