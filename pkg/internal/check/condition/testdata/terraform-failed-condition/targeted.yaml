# After an apply with -target, a block has no objects. What is left of its results passes for nothing, and others are judged.
state:
  check_results:
    - {config_addr: module.m.terraform_data.disk, status: unknown, objects: null}
    - config_addr: module.m.terraform_data.disk
      status: pass
      objects: [{object_addr: 'module.m["a]"].terraform_data.disk[0]', status: pass}]
    - {config_addr: check.up, status: pass, objects: [{object_addr: check.up, status: pass}]}
listing: skipped
outcomes: {'module.m["a]"].terraform_data.disk[0]': skipped, check.up: judged}
skipped: [not evaluated every condition of module.m.terraform_data.disk]
