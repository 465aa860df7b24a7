# `when` leaves the input out.
plan: {variables: {stage: {value: sandbox}}}
outcomes: {var.stage: not-applicable}
