# The instance whose condition failed goes, as its count becomes 0.
base: failed.yaml
healthy:
  state:
    check_results: [{config_addr: module.m.terraform_data.disk, status: pass}]
