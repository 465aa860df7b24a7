# No later scan will see a sensitive input, so it is a gap and not a skip.
plan:
  variables: {stage: {value: hunter2}}
  configuration: {root_module: {variables: {stage: {sensitive: true}}}}
outcomes: {var.stage: gap}
gaps: [is sensitive]
