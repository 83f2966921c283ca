"""What defines cover's plans says so, and is out of reach of the code that may be tuned."""

import re
import unittest

from harness import ROOT

COVER = ROOT / "src" / "method" / "cover"


def cover_includes(path):
    return re.findall(r'#include "method/cover/(.*)"', path.read_text())


class FrozenCover(unittest.TestCase):
    def test_the_plan_says_that_it_is_frozen_and_includes_only_itself(self):
        files = list((COVER / "plan").glob("*.[ch]"))
        self.assertTrue(files)
        for path in files:
            self.assertIn("// Frozen: ", path.read_text(), path)
            for header in cover_includes(path):
                self.assertRegex(header, "^plan/", path)

    def test_the_plain_counter_shares_only_the_plan(self):
        self.assertEqual(cover_includes(COVER / "plain.c"), ["cover.h", "plan/cases.h"])
        self.assertEqual(cover_includes(COVER / "cover.h"), [])
