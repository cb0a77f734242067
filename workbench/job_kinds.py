from jobs.kinds import job_kind, periodic, precondition
from workbench.deletion.deleting import refuse_work_on_deleted
from workbench.deletion.erasing import erase
from workbench.demo.layers import add_second_layer, learn_on_second_layer
from workbench.demo.reports import start_reports, start_rule_diff
from workbench.transfer.arrivals import discard_failed
from workbench.transfer.exporting import export_project
from workbench.transfer.importing import import_project
from workbench.transfer.tables import ERASE_JOB, EXPORT_JOB, IMPORT_JOB

job_kind(EXPORT_JOB, "Export the project", template="transfer/export_result.html")(export_project)
job_kind(IMPORT_JOB, "Import a project", template="transfer/import_result.html")(import_project)
job_kind(ERASE_JOB, "Delete for good", template="deletion/result.html")(erase)

precondition(refuse_work_on_deleted)

periodic(discard_failed)
periodic(start_reports)
periodic(add_second_layer)
periodic(learn_on_second_layer)
periodic(start_rule_diff)
