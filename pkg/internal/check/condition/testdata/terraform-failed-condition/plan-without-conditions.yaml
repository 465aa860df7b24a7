# A whole plan lists every condition, so one with none has none.
plan: {complete: true}
