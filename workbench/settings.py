"""Every setting, read from the environment."""

INSTALLED_APPS = ["annotator", "learner", "srl", "workbench"]
