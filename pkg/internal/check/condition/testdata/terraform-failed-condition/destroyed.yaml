# Everything is destroyed, so that the state has neither resources nor results.
base: failed.yaml
healthy:
  state: {resources: null, check_results: null}
