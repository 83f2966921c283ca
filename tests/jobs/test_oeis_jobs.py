"""The job scripts run `sqmpi oeis` like any count."""

from jobs import test_arrays


class Jobs(test_arrays.ArrayCase):
    def test_one_job(self):
        self.run_job(self.sbatch("oeis", "A007705", "-n", 13))
        self.assertEqual(self.files()["sqmpi-queen-13-torus.result"], b"6 4524\n")

    def test_an_array_of_a_count_and_its_symmetric_search(self):
        self.run_array("oeis", "A051224", "-n", 12)
        self.assertEqual(self.files()["sqmpi-superqueen-12.result"], b"12 22\n")

    def test_an_entry_is_no_job(self):
        self.assertIn("N is missing", self.run_job(self.sbatch("oeis", "A051223"), code=2))
