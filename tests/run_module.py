"""Runs a module of tests, so that a skipped test never shows as passed.

A module with a skip ends as skipped. With SQMPI_NO_SKIPS set, as in CI, it fails instead.
"""

import os
import sys
import unittest

SKIPPED = 77  # to Meson
# The only skips that CI allows, by their reason.
ALLOWED = {"the sanitizers need a vast address space"}

result = unittest.main(module=None, exit=False).result
for test, reason in result.skipped:
    print(f"skipped {test}: {reason}", file=sys.stderr)
unexpected = {reason for _, reason in result.skipped} - ALLOWED
if not result.wasSuccessful() or (unexpected and "SQMPI_NO_SKIPS" in os.environ):
    sys.exit(1)
sys.exit(SKIPPED if unexpected or not result.testsRun else 0)
