# A state does not show what is configured.
base: state.yaml
listing: not-applicable
