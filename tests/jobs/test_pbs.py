"""jobs/pbs.sh, with stand-ins for PBS."""

import re
import time

from jobs.stand_in_site import COUNT, JOBS, MPICH, TIMED, SiteCase

OPTIONS = ["-l", "select=3:ncpus=2", "-l", "walltime=08:09:00"]


class Pbs(SiteCase):
    def run_last_job(self, walltime, code=0, nodes="a\nb\nc\n", **env):
        """As PBS does: in the home folder, with none of the submitter's variables."""
        job = self.calls("qsub")[-1]
        self.answer(walltime=walltime, nodes=nodes)
        pbs = {"PBS_JOBID": job.number, "PBS_NODEFILE": self.site / "nodes", "NCPUS": 2}
        script = self.site / "calls" / f"{job.number}.script"
        process = self.spawn(["/bin/bash", script], {"PATH": "/bin", **pbs, **env}, self.site)
        return self.finish(process, code)[1]

    def test_a_job_stops_in_time_submits_itself_and_resumes(self):
        self.build_with(MPICH)
        name = "it's $(touch x)"
        out, _ = self.shell(JOBS / "pbs.sh", *OPTIONS, "--", *COUNT, "--checkpoint", name)
        self.assertEqual((out, self.files()), ("101.server\n", {}))
        self.assertIn("stopped by the time limit", self.run_last_job("00:00:04", 75, **TIMED))
        started = time.monotonic()
        self.assertIn("resuming", self.run_last_job("08:09:00"))
        elapsed = time.monotonic() - started
        self.assert_result(f"{name}.result")
        self.assertEqual([call.words[-4:] for call in self.calls("qsub")], [OPTIONS, OPTIONS])
        launch = " ".join(self.calls("mpirun")[-1].words)
        limit = re.match(r"-np 3 -machinefile \S+/nodes .*--threads 2 --max-time (\d+)s", launch)
        # It keeps two minutes in hand, and takes off the time that it needed to start.
        self.assertTrue(limit and 0 <= (8 * 60 + 9 - 2) * 60 - int(limit[1]) <= elapsed + 1, launch)

    def test_a_nodes_ranks_share_its_cpus(self):
        # NCPUS is the first chunk's ompthreads, or else all its ncpus, whatever mpiprocs is.
        for select, nodes, ncpus, threads in [
            (["-l", "select=2:ncpus=64:mpiprocs=64"], "a\n" * 64 + "b\n" * 64, 64, 1),
            (["-lselect=1:mpiprocs=4:ncpus=64,walltime=1:00:00"], "a\n" * 4, 64, 16),
            (["-l", "select=1:ncpus=64:mpiprocs=8:ompthreads=8"], "a\n" * 8, 8, 8),
            (["-l", "select=2:ncpus=16"], "a\na\n", 16, 16),
            (["-l", "select=1:ncpus=32+1:ncpus=8:mpiprocs=2"], "a\nb\nb\n", 32, 4),
            ([], "a\n" * 4, 8, 2),
        ]:
            with self.subTest(select):
                self.shell(JOBS / "pbs.sh", *select, "--", *COUNT)
                self.run_last_job("01:00:00", nodes=nodes, NCPUS=ncpus)
                words = self.calls("mpirun")[-1].words
                self.assertEqual(words[words.index("--threads") + 1], str(threads))

    def test_a_launcher_of_ones_own_and_no_walltime(self):
        self.shell(
            JOBS / "pbs.sh", "--", "SQMPI_MASTER_TIMEOUT=7", *COUNT, SQMPI_LAUNCHER="mpirun -ppn 2"
        )
        self.assertIn("gives no walltime", self.run_last_job(""))
        self.assert_result()
        self.assertEqual(self.calls("mpirun")[0].words[:3], ["-ppn", "2", str(self.program)])
        self.assertEqual(self.calls("mpirun")[0].env["SQMPI_MASTER_TIMEOUT"], "7")

    def test_refusals_submit_nothing(self):
        for cause, words in [("are missing", OPTIONS), ("'99'", ["--", 99])]:
            self.assertIn(cause, self.shell(JOBS / "pbs.sh", *words, code=2)[1])
        self.assertEqual(self.calls("qsub"), [])
