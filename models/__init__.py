"""Data about the speech model. The build installs this folder as `gmassist.models`."""
