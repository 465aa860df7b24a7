# A module whose code is not there may hold any type.
files:
  main.tf: 'module "web" { source = "example/web/kubernetes" }'
state: {}
listing: gap
gaps: [the module is not installed]
