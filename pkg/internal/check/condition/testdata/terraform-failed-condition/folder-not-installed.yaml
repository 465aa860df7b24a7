# A module that is not installed hides no result, since those are in the state.
files: {main.tf: 'module "m" { source = "example/m/aws" }'}
state:
  check_results: [{status: pass, objects: [{object_addr: module.m.check.up, status: pass}]}]
outcomes: {module.m.check.up: judged}
