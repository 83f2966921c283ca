"""docs/record-run.md on a small board. The slow suite takes the page's own."""

import record_run


class Rehearsal(record_run.RecordRun):
    def test_it_ends_in_a_report_and_catches_a_fault_in_either_plan(self):
        self.rehearse(14)
