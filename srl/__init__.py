"""Role models and labelling jobs. The method itself is in `srl.engine`."""
