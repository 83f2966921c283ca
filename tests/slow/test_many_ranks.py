"""256 ranks on one machine."""

import resource
import signal

from harness import SUPERQUEENS, Case, held_after, published, together, wait_until

RANKS = 256


class ManyRanks(Case):
    def setUp(self):
        super().setUp()
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 32 * RANKS), most))

    def test_the_exact_count(self):
        result = self.json("20", ranks=RANKS, **together())
        self.assertEqual(int(result["count"]), published(SUPERQUEENS)[20])
        self.assertEqual(result["ranks"], RANKS)

    def test_a_long_run_saves_stops_and_resumes_on_two(self):
        command = ["24", "--checkpoint", "c"]
        launcher = self.start(*command, ranks=RANKS, **held_after(4))
        wait_until(lambda: self.units_done("c"), "a save with units", seconds=900, pause=2)
        launcher.send_signal(signal.SIGUSR1)
        self.assertIn("stopped by SIGUSR1", self.finish(launcher, code=75)[1])
        saved = self.units_done("c")
        err = self.stop_after(2, *command, ranks=2)[1]
        self.assertIn(f"resuming c: {saved} of", err)
        self.assertGreater(self.units_done("c"), saved)
