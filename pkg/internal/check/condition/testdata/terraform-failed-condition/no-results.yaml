# A state's results are null, as with no conditions or after an import. That is no pass, and is not worth a line.
state:
  resources: {terraform_data.disk: {attributes: {id: x}}}
  check_results: null
listing: not-applicable
