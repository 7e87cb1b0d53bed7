"""Every name returns or throws a standard exception, whatever its arguments."""

import os
from pathlib import Path

from signatures import by_hand, probe
from signatures.calls import choose
from signatures.library import Library
from signatures.table import read_table
from tools.suites import Configuration

CMDSTAN = Path(os.environ["CMDSTAN"])


def test_no_name_crashes_or_hangs(tmp_path):
    configuration = Configuration.from_environment()
    chosen = choose(read_table(CMDSTAN / "bin/stanc"), configuration.seed, sample=0)
    calls = [call for call in chosen if call.compared] + by_hand.CALLS
    assert len({call.name for call in calls}) == 596
    library = Library.gemel(CMDSTAN, tmp_path, configuration, jobs=1)
    executable = probe.build(library, calls, tmp_path)
    faults = probe.faults(executable, calls, configuration.seed, bool(configuration.sanitizers))
    assert "\n".join(faults) == ""
