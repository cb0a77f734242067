"""In CI a skipped test is a failure, so that a missing browser or server cannot pass unseen.

Only the real corpora may be missing, as no package installs them.
"""

import os

import pytest

from tests import corpora


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _strict((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _strict((yield))


def _strict(report):
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        _file, _line, reason = report.longrepr
        if corpora.FOLDER.is_dir() or corpora.ABSENT not in reason:
            report.outcome = "failed"
            report.longrepr = f"CI allows no skipped test. {reason}"
    return report
