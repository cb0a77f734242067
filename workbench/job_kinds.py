from jobs.kinds import periodic
from workbench.demo.reports import start_reports

periodic(start_reports)
