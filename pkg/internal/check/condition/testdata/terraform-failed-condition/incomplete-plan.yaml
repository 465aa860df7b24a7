# A plan says that it is not complete.
plan: {complete: false}
listing: gap
gaps: [the plan is not complete]
