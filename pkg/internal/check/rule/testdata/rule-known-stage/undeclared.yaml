# The module has no such input.
plan: {variables: {region: {value: us-east-1}}}
listing: not-applicable
