# A Windows image is 90 days old. At 89 it is still fine.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: WINDOWS_CORE_2022_x86_64}}
  images: {ami-al2023: {name: Windows_Server-2022-English-Core-EKS_Optimized-1.32-2026.07.03, owner_alias: amazon, created_at: -90d}}
want:
  - subject: app
    cause: windows-expiring
    severity: medium
    confidence: likely
    says: [private around 2026-11-03]
    fix: {cli: aws eks update-nodegroup-version --cluster-name prod --nodegroup-name app --kubernetes-version 1.32 --region us-east-1}
healthy:
  live: {images: {ami-al2023: {created_at: -89d}}}
