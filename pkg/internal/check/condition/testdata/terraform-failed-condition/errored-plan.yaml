# A precondition stops a plan, which therefore may not have reached other conditions.
plan:
  errored: true
  checks: [{address: {to_display: output.url}, status: fail, instances: [{status: fail}]}]
want:
  - {subject: output.url, severity: medium, confidence: confirmed, says: [A condition on output.url failed.]}
listing: gap
gaps: [the plan ended in an error]
healthy:
  plan:
    errored: false
    checks: [{address: {to_display: output.url}, status: pass, instances: [{status: pass}]}]
