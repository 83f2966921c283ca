"""No job leaves a result standing once two plans differ, whichever finishes last."""

import re

from jobs import test_arrays
from jobs.stand_in_site import JOBS

PROBLEM = ["9", "-k", 6]  # nothing is published for it
STEM = "sqmpi-superqueen-9-k6"
PLANS = {STEM: [], f"{STEM}-double-check": ["--double-check"]}


class Disagreement(test_arrays.ArrayCase):
    def one_job(self, arguments, code):
        return self.run_job(self.sbatch(*arguments), code=code)

    def an_array(self, arguments, code):
        array, merge = self.submit(2, *arguments)
        for task in range(2):
            self.run_job(array, task=task)
        return self.run_job(merge, code=code)

    def a_pbs_job(self, arguments, code):
        self.answer(walltime="01:00:00")
        (self.site / "nodes").write_text("localhost\n")
        pbs = {"PBS_JOBID": "1.server", "PBS_NODEFILE": self.site / "nodes"}
        return self.shell(JOBS / "pbs.sh", "--in-job", "--", *arguments, code=code, **pbs)[1]

    def check(self, run, early, late):
        run([*PROBLEM, *PLANS[early]], 0)
        text = self.text_of(f"{early}.ckpt.gz")
        spoilt = re.sub(r"(?m)^(unit 0 )(\d+)", lambda m: f"{m[1]}{int(m[2]) + 8}", text)
        self.rewrite(f"{early}.ckpt.gz", spoilt)
        (self.folder / "sqmpi-superqueen-10.result").write_text("4\n")
        self.sqmpi("10", "--checkpoint", "sqmpi-superqueen-10.ckpt.gz")
        self.assertIn("DIFFER", run([*PROBLEM, *PLANS[late]], 1))
        results = {name for name in self.files() if ".result" in name}
        self.assertEqual(results, {f"{early}.result.withdrawn", "sqmpi-superqueen-10.result"})
        self.assertEqual(self.requeued(), [])

    def test_one_job_with_the_first_plan_last(self):
        self.check(self.one_job, *reversed(PLANS))

    def test_one_job_with_the_second_plan_last(self):
        self.check(self.one_job, *PLANS)

    def test_an_array_with_the_first_plan_last(self):
        self.check(self.an_array, *reversed(PLANS))

    def test_an_array_with_the_second_plan_last(self):
        self.check(self.an_array, *PLANS)

    def test_a_job_of_verify_that_finds_a_wrong_unit(self):
        self.one_job(PROBLEM, 0)
        text = self.text_of(f"{STEM}.ckpt.gz")
        spoilt = re.sub(r"(?m)^(unit 0 )(\d+)", lambda m: f"{m[1]}{int(m[2]) + 8}", text)
        self.rewrite(f"{STEM}.ckpt.gz", spoilt)
        self.one_job(["verify", f"{STEM}.ckpt.gz", "--unit", 0], 1)
        self.assertIn(f"{STEM}.result.withdrawn", self.files())

    def test_pbs(self):
        self.check(self.a_pbs_job, *reversed(PLANS))
