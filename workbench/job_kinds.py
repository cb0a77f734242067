from jobs.kinds import periodic
from workbench.demo.layers import add_second_layer, learn_on_second_layer
from workbench.demo.reports import start_reports, start_rule_diff

periodic(start_reports)
periodic(add_second_layer)
periodic(learn_on_second_layer)
periodic(start_rule_diff)
