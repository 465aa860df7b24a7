# For Windows, AWS recommends an image, whose name has the date.
base: managed.yaml
live:
  nodegroups: {prod/app: {ami_type: WINDOWS_CORE_2022_x86_64, release_version: 1.32-2026.08.12, tags: {"aws:cloudformation:stack-name": nodes, "aws:cloudformation:logical-id": Group}}}
  parameters: {/aws/service/ami-windows-latest/Windows_Server-2022-English-Core-EKS_Optimized-1.32/image_id: ami-windows}
  images: {ami-windows: {id: ami-windows, name: Windows_Server-2022-English-Core-EKS_Optimized-1.32-2026.09.12}}
want:
  - subject: app
    severity: low
    confidence: confirmed
    says: [change ReleaseVersion of Group]
    fix: {cli: ""}
healthy:
  live: {nodegroups: {prod/app: {release_version: 1.32-2026.09.12}}}
