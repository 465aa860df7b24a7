# A CloudFormation stack manages the add-on, so a command would drift it.
base: down.yaml
live:
  addons:
    prod/coredns:
      tags: {"aws:cloudformation:stack-name": core, "aws:cloudformation:logical-id": Dns}
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says:
      - 'CloudFormation stack core owns the add-on: change ConfigurationValues of Dns'
      - '{"effect":"NoSchedule","key":"dedicated","operator":"Equal","value":"app"}'
    fix:
      cli: ""
      terraform: ""
