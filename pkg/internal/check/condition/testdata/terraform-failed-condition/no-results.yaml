# A state's results are null, as with no conditions or after an import. That resolves nothing, and is not worth a line.
state:
  resources: {terraform_data.disk: {attributes: {id: x}}}
  check_results: null
listing: skipped
