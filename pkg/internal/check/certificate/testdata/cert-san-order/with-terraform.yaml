# Where the run has a source, the region gets no note.
base: live.yaml
has_terraform: true
listing: not-applicable
