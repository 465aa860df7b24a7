# Every node is tainted. Numbers and quantities are no secret, so the whole fix is shared.
base: down.yaml
live:
  addons:
    prod/coredns:
      service_account_role: arn:aws:iam::111122223333:role/dns
      configuration: '{"replicaCount": 3, "resources": {"limits": {"memory": "300Mi"}}, "tolerations": []}'
want:
  - subject: coredns
    cause: missing-toleration
    severity: critical
    confidence: likely
    says: ['Node group app has the taint dedicated=app:NoSchedule, which coredns does not tolerate.']
    fix:
      summary: >-
        Apply this configuration, which adds a toleration for dedicated=app:NoSchedule under `tolerations` and keeps the rest.
      cli: >-
        aws eks update-addon --cluster-name prod --addon-name coredns --resolve-conflicts PRESERVE
        --service-account-role-arn arn:aws:iam::111122223333:role/dns --region us-east-1 --configuration-values
        '{"replicaCount":3,"resources":{"limits":{"memory":"300Mi"}},"tolerations":[{"effect":"NoSchedule","key":"dedicated","operator":"Equal","value":"app"}]}'
      terraform: |
        resolve_conflicts_on_update = "PRESERVE"
        configuration_values = jsonencode({
          replicaCount = 3
          resources = {
            limits = {
              memory = "300Mi"
            }
          }
          tolerations = [{
            effect   = "NoSchedule"
            key      = "dedicated"
            operator = "Equal"
            value    = "app"
          }]
        })
healthy:
  live:
    addons:
      prod/coredns: {status: ACTIVE, issues: [], configuration: '{"tolerations": [{"key": "dedicated", "value": "app"}]}'}
