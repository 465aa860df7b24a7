# A state in which a postcondition on one instance has failed.
state:
  resources:
    module.m["a"].terraform_data.disk[0]: {attributes: {id: x, input: hunter2}}
  check_results:
    - config_addr: module.m.terraform_data.disk
      status: fail
      objects:
        - {object_addr: 'module.m["a"].terraform_data.disk[0]', status: fail, failure_messages: [It must be encrypted.]}
want:
  - subject: module.m["a"].terraform_data.disk[0]
    severity: medium
    confidence: confirmed
    says: ['A condition on module.m["a"].terraform_data.disk[0] failed: It must be encrypted.']
    fix:
      summary: Mend the resource or the condition, and apply again. Terraform does not undo a change whose postcondition fails.
