# A postcondition failed, and passes at the next apply.
base: failed.yaml
healthy:
  state:
    check_results:
      - config_addr: module.m.terraform_data.disk
        status: pass
        objects: [{object_addr: 'module.m["a"].terraform_data.disk[0]', status: pass}]
  outcomes: {'module.m["a"].terraform_data.disk[0]': judged}
