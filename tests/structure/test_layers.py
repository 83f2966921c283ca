"""The rules of docs/architecture.md, read off the sources and the compiled objects."""

import collections
import graphlib
import re
import subprocess
import unittest

from harness import BUILD, ROOT

SOURCE = ROOT / "src"
LAYERS = "base simd problem formation method plan checkpoint proof run cluster cli manual api"
FILES = {str(path.relative_to(SOURCE)): path.read_text() for path in SOURCE.rglob("*.[ch]")}
METHODS = re.findall(r"^    DO\((\w+)\)", FILES["method/registry.c"], re.MULTILINE)
# The other folders of src/method, and the methods that use them. docs/validation.md says which
# checks are independent of them.
SHARED = {"colour_search": {"colours", "necklaces"}}


def includes(name):
    return re.findall(r'#include "(.*)"', FILES[name])


def method_folder(name):
    """The folder of src/method that a file is in, or None."""
    parts = name.split("/")
    return parts[1] if parts[0] == "method" and parts[2:] else None


def reached_from(name):
    """Every header that a file includes, directly or not."""
    return {found for header in includes(name) for found in (header, *reached_from(header))}


def symbols(*options):
    """Pairs of an object and a symbol. nm is slow to start, so it is given every object at once."""
    objects = [path for path in (BUILD / "src").rglob("*.c.o") if "avx" not in str(path.parent)]
    listing = subprocess.check_output(["nm", "--print-file-name", *options, *objects], text=True)
    return [(line.rpartition(":")[0], line.split()[-1]) for line in listing.splitlines()]


class Layers(unittest.TestCase):
    def test_a_folder_uses_only_those_before_it(self):
        rank = LAYERS.split().index
        for name in FILES:
            for header in includes(name):
                self.assertLessEqual(rank(header.split("/")[0]), rank(name.split("/")[0]), name)

    def test_no_files_call_each_other_in_a_circle(self):
        home = {symbol: path for path, symbol in symbols("--defined-only", "--extern-only")}
        # A table of functions, or of methods, is data, and calls nothing.
        tables = re.compile(r"_(command|method|tuned|plain)$")
        calls = collections.defaultdict(set)
        for path, symbol in symbols("--undefined-only"):
            if symbol in home and not tables.search(symbol):
                calls[path].add(home[symbol])
        self.assertGreater(sum(map(len, calls.values())), 100)
        graphlib.TopologicalSorter(calls).prepare()

    def test_no_code_outside_the_methods_knows_one_from_another(self):
        names = "|".join(METHODS)
        for name, text in FILES.items():
            if method_folder(name) not in METHODS:
                self.assertNotRegex(text, rf'method/({names})/|\b({names})_\w|"({names})"', name)

    def test_no_method_includes_another(self):
        for name in FILES:
            for header in includes(name):
                if method_folder(header) in METHODS:
                    self.assertEqual(method_folder(name), method_folder(header), name)

    def test_methods_share_only_what_is_listed(self):
        users = collections.defaultdict(set)
        for name in FILES:
            for folder in map(method_folder, includes(name)):
                if folder not in (None, method_folder(name)):
                    users[folder].add(method_folder(name))
        self.assertEqual(users, SHARED)
        self.assertEqual(set(map(method_folder, FILES)), {None, *METHODS, *SHARED})

    def test_the_plain_counters_use_no_shared_search(self):
        for method in set().union(*SHARED.values()):
            folders = set(map(method_folder, reached_from(f"method/{method}/plain.c")))
            self.assertEqual(folders, {None, method})

    def test_only_the_command_line_prints(self):
        for name, text in FILES.items():
            if not name.startswith(("cli/", "manual/")):
                self.assertNotRegex(text, r"\b(stdout|stderr)\b[,)]|\b(printf|puts|say)\(", name)

    def test_a_struct_or_enum_tag_names_one_thing(self):
        homes = {}
        for name, text in FILES.items():
            for tag in re.findall(r"(?m)^(?:static const )?(?:struct|enum|union) (\w+) \{", text):
                # Each instruction set has its own definition of the vector layer's types.
                homes.setdefault(tag, set()).add("simd" if name.startswith("simd/") else name)
        self.assertGreater(len(homes), 100)
        self.assertEqual({tag: names for tag, names in homes.items() if len(names) > 1}, {})

    def test_only_one_folder_knows_mpi(self):
        folders = {name.split("/")[0] for name, text in FILES.items() if "<mpi" in text}
        self.assertEqual(folders, {"cluster"})
