# The cluster was upgraded, and CoreDNS was not.
base: cluster.yaml
live:
  addon_versions:
    coredns/1.33: [{version: v1.13.0-eksbuild.14}, {version: v1.13.0-eksbuild.9, default: true}]
  addons:
    prod/coredns: {service_account_role: "arn:aws:iam::111122223333:role/dns"}
want:
  - subject: coredns
    severity: medium
    confidence: confirmed
    fix:
      cli: >-
        aws eks update-addon --cluster-name prod --addon-name coredns --resolve-conflicts PRESERVE
        --service-account-role-arn arn:aws:iam::111122223333:role/dns --addon-version v1.13.0-eksbuild.9 --region us-east-1
      terraform: |
        addon_version = "v1.13.0-eksbuild.9"
healthy:
  live:
    addons:
      prod/coredns: {version: v1.13.0-eksbuild.9}
